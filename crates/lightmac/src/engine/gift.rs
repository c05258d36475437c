//! GIFT-128.

use super::own_cipher::own_engine;
use bitlane_gift::Gift128;
use bitlane_simd::target::WIDEST_BLOCKS;
use bitlane_support::seam::KeyOf;

/// The [`Engine`](crate::Engine) for GIFT-128. Needs the feature `gift`.
#[derive(Clone)]
pub struct Gift128Engine(KeyOf<Gift128>);

/// GIFT encrypts this many blocks almost as fast as one: 4 in integers, 8 in registers of one block,
/// and 16 in wider ones. The number affects only the speed, and not the tags.
const BATCH: usize = match WIDEST_BLOCKS {
    0 => 4,
    1 => 8,
    _ => 16,
};

own_engine! {
    Gift128Engine(Gift128), batch_chunks: BATCH, fused: gift,
    stack: Stack { vectors: 1024, integers: 8192, small_core: 2048 },
    named: 8 => absorb_s64
}
