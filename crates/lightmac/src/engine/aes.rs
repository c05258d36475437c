//! AES-128.

use super::own_cipher::own_engine;
use bitlane_aes::Aes128Enc;
use bitlane_support::seam::KeyOf;

/// The [`Engine`](crate::Engine) for AES-128. Needs the feature `aes`.
#[derive(Clone)]
pub struct Aes128Engine(KeyOf<Aes128Enc>);

own_engine! {
    Aes128Engine(Aes128Enc), batch_chunks: 1, fused: aes,
    stack: Stack { vectors: 384, integers: 10240, small_core: 2560 },
    named: 8 => absorb_s64, 4 => absorb_s32
}
