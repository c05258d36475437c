//! Other architectures have no yardsticks.

use super::Yardstick;

/// Always `None` here.
pub fn cycle() -> Option<Yardstick> {
    None
}

pub use {cycle as aes_chain, cycle as aes_floor};
