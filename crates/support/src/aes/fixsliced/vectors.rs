//! Planes in 128-bit vectors: eight blocks, with a byte for each cell and a bit for each block.

use super::{Planes, Slicing};
use crate::aes::state::{ROTATE, SHIFT_ROWS};
use bitlane_simd::{Aligned, Block, Lookup, unroll};
use cipher::consts::U8;

/// The slicing of CPUs with byte shuffles.
#[derive(Clone, Copy)]
pub struct Vectors<L>(pub L);

impl<L: Lookup<Narrow = L>> Slicing for Vectors<L> {
    type Isa = L;
    type Plane = L::V;
    type BatchSize = U8;
    // As planes, the keys of AES-256 would take 1920 bytes. They are spread where they are used.
    const KEY_BLOCKS: usize = 1;

    #[inline(always)]
    fn isa(self) -> L {
        self.0
    }

    #[inline(always)]
    fn repeat(self, byte: u8) -> L::V {
        self.0.repeat(byte)
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> Planes<Self> {
        let mut words = [self.0.zero(); 8];
        unroll!(for i in 0..8 {
            if let Some(block) = blocks.get(i) {
                words[i] = self.0.load_block(block);
            }
        });
        words
    }

    #[inline(always)]
    fn store(self, words: Planes<Self>, blocks: &mut [Block]) {
        unroll!(for i in 0..8 {
            if let Some(block) = blocks.get_mut(i) {
                *block = self.0.to_block(words[i]);
            }
        });
    }

    #[inline(always)]
    fn rotate(self, plane: L::V, rows: usize, columns: usize) -> L::V {
        self.0.permute(plane, &ROTATE[rows][columns])
    }

    #[inline(always)]
    fn shift_rows_twice(self, plane: L::V) -> L::V {
        self.0.permute(plane, &SHIFT_ROWS[2])
    }

    #[inline(always)]
    fn store_key(self, key: Block, stored: &mut [Aligned]) {
        stored[0] = Aligned(key.0);
    }

    #[inline(always)]
    fn load_key(self, stored: &[Aligned]) -> Planes<Self> {
        let mut planes = [self.0.splat(&stored[0]); 8];
        unroll!(for bit in 0..8 {
            planes[bit] = self.0.spread_bit(planes[bit], bit);
        });
        planes
    }
}
