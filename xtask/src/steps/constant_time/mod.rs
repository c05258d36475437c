//! No branch, address or slow multiply depends on a secret.

pub mod memcheck;
pub mod multiplies;
pub mod residue;
pub mod trace;
