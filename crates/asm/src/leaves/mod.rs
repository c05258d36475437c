//! The routines for microcontrollers, by algorithm.
//!
//! Each is a constant, which is `None` on a core that lacks the routine. So an algorithm chooses between
//! the routine and its twin at compile time, and names no architecture. What a routine leaves on the
//! stack is wiped by the guard of the public call.

/// The routine of the first core that this build is for, if any. `build.rs` names the cores.
macro_rules! by_core {
    ($($core:meta => $routine:expr),+ $(,)?) => {{
        #[allow(unreachable_code, unused_labels, reason = "which arms remain depends on the core")]
        let routine = 'found: {
            $(#[cfg($core)] break 'found Some($routine as _);)+
            None
        };
        routine
    }};
}

/// Whether frames are smaller than on other 32-bit cores, so that a call may wipe less stack. That comes of
/// the routines, and of Thumb-2's wide instructions, with which compiled code spills less.
pub const SMALL_FRAMES: bool = cfg!(thumb2);

pub mod aes;
pub mod chacha20;
pub mod ghash;
pub mod gift;
pub mod poly1305;
