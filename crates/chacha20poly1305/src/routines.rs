//! The backend with ChaCha20 in assembly. Poly1305 is the portable one, and so is a block by itself, which
//! has no other to hide the latency of vectors.

use crate::chacha20::{BLOCK_LEN, Seed, words};
use crate::mode::Text;
use crate::portable::Keystream;
use bitlane_simd::Routines;

#[derive(Clone, Copy)]
pub struct Assembly<R>(pub R);

impl<R: Routines> Keystream for Assembly<R> {
    #[inline(never)]
    fn apply(self, seed: Seed<'_>, text: Text<'_>) {
        let blocks = match text.len() / BLOCK_LEN {
            1 => 0,
            blocks => blocks,
        };
        let (whole, rest) = text.split_at(blocks * BLOCK_LEN);
        if blocks != 0 {
            let mut state = core::array::from_fn(|i| seed.word(i));
            self.0.chacha20(&mut state, whole);
        }
        words::encrypt(seed.key, seed.skip(blocks).counter, seed.nonce, rest);
    }
}
