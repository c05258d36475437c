//! Deoxys-BC by each way to get AES rounds.

mod batch;
pub mod bitsliced;
mod counter_images;
pub mod instructions;
pub mod one_block;
pub mod pass;
mod place;
pub mod shuffles;
