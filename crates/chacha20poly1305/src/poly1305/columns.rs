//! Five columns of 64 bits, which are carried only as the next block's product needs their words.
//!
//! A block takes more instructions than in [`Limbs64`], but its first products can start before its last
//! carry is known. So this is the faster form when there are no rounds of ChaCha20 to fill the gaps.

use super::Poly1305;
use super::limbs64::{Limbs64, Number, word};
use bitlane_simd::multiplier::{add_product, product};
use bitlane_simd::{Block, integer_barrier, unroll};

/// With fewer blocks, changing from [`Limbs64`] and back costs more than the columns save.
pub const MIN_BLOCKS: usize = 8;

#[derive(Clone, Copy)]
pub struct Columns {
    /// Column j counts 2^(32 j) times, and is below 2^62.5.
    h: [u64; 5],
    r: u128,
}

impl Columns {
    #[inline(always)]
    pub fn from_limbs(Limbs64 { h, r }: Limbs64) -> Self {
        let column = |j| u64::from(word(h.low, j));
        let h = [column(0), column(1), column(2), column(3), h.top];
        Self { h, r }
    }

    #[inline(always)]
    pub fn to_limbs(self) -> Limbs64 {
        let [h0, h1, h2, h3, h4] = self.h;
        // Column 3 is carried first, so that no more than one bit can follow the fold.
        let mut h = folded([h0, h1, h2, u64::from(h3 as u32), h4 + (h3 >> 32)]);
        let mut low = 0;
        unroll!(for j in 0..4 {
            h[j + 1] += h[j] >> 32;
            low |= u128::from(h[j] as u32) << (32 * j);
        });
        let (h, r) = (Number { low, top: h[4] }, self.r);
        Limbs64 { h, r }
    }
}

impl Poly1305 for Columns {
    #[inline(always)]
    fn new(r: &Block) -> Self {
        Self::from_limbs(Limbs64::new(r))
    }

    #[inline(always)]
    fn absorb(&mut self, blocks: &[Block]) {
        // A copy can stay in registers.
        let Self { mut h, r } = *self;
        for block in blocks {
            unroll!(for j in 0..4 {
                h[j] += u64::from(u32::from_le_bytes(block.as_chunks().0[j]));
            });
            // The bit 2^128 goes here, since the next fold waits for column 4.
            h[3] += 1 << 32;
            h = times(folded(h), r);
        }
        self.h = h;
    }

    #[inline(always)]
    fn finish(&self, s: &Block) -> Block {
        self.to_limbs().finish(s)
    }
}

/// Leaves two bits in column 4: modulo p, x 2^130 is 5x.
#[inline(always)]
fn folded([h0, h1, h2, h3, h4]: [u64; 5]) -> [u64; 5] {
    // The barriers keep the chain from `h4` to three simple instructions.
    let x = integer_barrier(h4 >> 2);
    let h0 = integer_barrier(h0) + integer_barrier(x + 4 * x);
    [h0, h1, h2, h3, h4 & 3]
}

/// The product of [`folded`] columns and a clamped `r`. Once carried, column 4 is below 2^31.
#[inline(always)]
fn times(mut h: [u64; 5], r: u128) -> [u64; 5] {
    let mut d = [0; 5];
    // The barriers keep the shifts apart, since an addition with a shift would take the multiplier's turn.
    unroll!(for j in 0..4 {
        h[j + 1] = integer_barrier(h[j + 1]) + integer_barrier(h[j] >> 32);
    });
    // These keep the products in order, so that an in-order core does not wait for a column.
    unroll!(for i in 0..5 {
        unroll!(for k in 0..4 {
            let (h, r) = (h[i] as u32, word(r, k));
            // Clamping makes words 1 to 3 multiples of 4, so modulo p, r 2^128 is r / 4 * 5.
            let wraps = i + k >= 4 && k > 0;
            let (j, r) = if wraps {
                ((i + k) % 4, r + (r >> 2))
            } else {
                (i + k, r)
            };
            // About half are bare products, which some cores run beside those that also add.
            d[j] = integer_barrier(if i == 0 || i == 2 || j == 4 {
                d[j] + product(h, r)
            } else {
                add_product(d[j], h, r)
            });
        });
    });
    d
}
