//! An [`Engine`](crate::engine::Engine) for each way to get AES rounds.

pub mod bitsliced;
pub mod instructions;
pub mod round_by_round;
pub mod shuffles;
pub mod stitched;
pub mod summing;
