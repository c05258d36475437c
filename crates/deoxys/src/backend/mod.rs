//! The backends of Deoxys-BC: with AES instructions, and in software.

mod batch;
mod bitsliced;
mod counter_images;
pub mod instructions;
pub mod one_block;
pub mod pass;
mod place;
pub mod software;

use bitlane_simd::{Block128, Direction};
use bitlane_support::seam::Tweaked;

/// Deoxys-BC under a key of either size.
pub trait Backend: Copy {
    /// Encrypts or decrypts one block.
    fn one<D: Direction>(self, tweak: Block128, block: Block128) -> Block128;

    /// Runs `pass` from `tweak`, encrypts `extra`, and returns the pass's sum.
    fn run<P: pass::Pass>(self, tweak: Block128, pass: P, extra: Option<&mut Tweaked>) -> Block128;
}
