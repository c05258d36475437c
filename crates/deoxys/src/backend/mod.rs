//! An [`Engine`](crate::engine::Engine) for each way to get AES rounds, and one over SKINNY.

mod batch;
pub mod bitsliced;
mod counter_images;
mod cut_short;
pub mod instructions;
mod one_block;
pub mod shuffles;
#[cfg(feature = "skinny")]
mod skinny;
