//! A message of up to four blocks, with at most four blocks of associated data.
//!
//! Its own dispatch gives it a small frame to clear and wipe, and it uses no register of 512 bits.

use super::xor_bytes;
use crate::chacha20::{BLOCK_LEN, Seed, rows};
use crate::mode::{Message, Primitives, Text};
use crate::poly1305::limbs64::Limbs64;
use bitlane_simd::{Block, Shuffle, ShuffleMethods};
use bitlane_support::authenticated::Call;

/// The most blocks of text.
const BLOCKS: usize = 4;

/// A message that passes [`Self::admits`].
pub struct Short<'a>(pub Message<'a>);

impl Short<'_> {
    #[inline(always)]
    pub fn admits(message: &Message<'_>) -> bool {
        message.text.len().max(message.aad.len()) <= BLOCKS * BLOCK_LEN
    }
}

impl ShuffleMethods for Short<'_> {
    type Output = Block;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Block {
        const { assert!(I::BLOCKS <= 2) };
        let keystream = Default::default();
        super::crypt_with(isa, &mut Rows { isa, keystream }, self.0)
    }

    #[inline(always)]
    fn portable(self) -> Block {
        self.0.portable()
    }
}

#[repr(C, align(32))]
struct Rows<I> {
    /// Block 0 and the text's, rounded up to whole registers of two blocks.
    keystream: [Block; 4 * (1 + BLOCKS + 1)],
    isa: I,
}

impl<I: Shuffle> Primitives for Rows<I> {
    type Poly1305 = Limbs64;

    #[inline(always)]
    fn one_time_key(&mut self, _: Call, seed: Seed<'_>, len: usize) -> [Block; 2] {
        let (layout, count) = (
            rows::Layout::default(),
            1 + len.div_ceil(BLOCK_LEN).min(BLOCKS),
        );
        rows::keystream(self.isa, seed, layout, count, &mut self.keystream);
        [self.keystream[0], self.keystream[1]]
    }

    #[inline(always)]
    fn apply_keystream(&self, _: Seed<'_>, text: Text<'_>) {
        xor_bytes(self.isa.single(), &self.keystream[4..], text);
    }
}
