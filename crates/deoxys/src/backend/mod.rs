//! An [`Engine`](crate::engine::Engine) for each way to get AES rounds, and one over SKINNY.

mod batch;
pub mod bitsliced;
mod counter_images;
pub mod instructions;
mod last_blocks;
mod one_block;
pub mod shuffles;
#[cfg(feature = "skinny")]
mod skinny;
