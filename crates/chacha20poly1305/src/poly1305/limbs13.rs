//! Ten 13-bit limbs, whose products and their sums fit in 32 bits. The Cortex-M0 has no longer
//! multiplication, and those of the Cortex-M3 finish early on small operands.

use super::{Form, finish_words, words};
use bitlane_simd::{Block, unroll_rounds};

const LIMBS: usize = 10;
const BITS: usize = 13;
const MASK: u32 = (1 << BITS) - 1;

pub struct Limbs13 {
    /// The columns of the last product, below 50 * 2^26. They are carried as the next block is added.
    columns: [u32; LIMBS],
    /// Limbs 1 to 9 of r times 5, for the products that pass 2^130, and then limbs 0 to 9.
    r: [u32; 2 * LIMBS - 1],
}

impl Form for Limbs13 {
    fn new(r: &Block) -> Self {
        let limbs = split(r, 0);
        let mut r = [0; 2 * LIMBS - 1];
        r[LIMBS - 1..].copy_from_slice(&limbs);
        for (wrapped, limb) in r.iter_mut().zip(&limbs[1..]) {
            *wrapped = limb.wrapping_mul(5);
        }
        let columns = [0; LIMBS];
        Self { columns, r }
    }

    fn absorb(&mut self, blocks: &[Block]) {
        for block in blocks {
            let h = carried_sum(&self.columns, &split(block, 1));
            for (column, r) in self.columns.iter_mut().zip(self.r.windows(LIMBS)) {
                let mut sum = 0;
                // A product that is checked for overflow would be a long one.
                unroll_rounds!(for i in 0..LIMBS {
                    sum += h[i].wrapping_mul(r[LIMBS - 1 - i]);
                });
                *column = sum;
            }
        }
    }

    fn finish(&self, s: &Block) -> Block {
        let limbs = carried_sum(&self.columns, &[0; LIMBS]);
        let (mut h, mut sum) = ([0; 5], 0);
        unroll_rounds!(for i in 0..LIMBS {
            let (word, shift) = (BITS * i / 32, BITS * i % 32);
            sum += u64::from(limbs[i]) << shift;
            if shift + BITS >= 32 {
                (h[word], sum) = (sum as u32, sum >> 32);
            }
        });
        h[4] = sum as u32;
        finish_words(&h, s)
    }
}

/// The limbs of `block + top * 2^128`.
#[inline(always)]
fn split(block: &Block, top: u32) -> [u32; LIMBS] {
    let [w0, w1, w2, w3] = words(block);
    let words = [w0, w1, w2, w3, top];
    let mut limbs = [0; LIMBS];
    unroll_rounds!(for i in 0..LIMBS {
        let (word, shift) = (BITS * i / 32, BITS * i % 32);
        let both = u64::from(words[word + 1]) << 32 | u64::from(words[word]);
        limbs[i] = (both >> shift) as u32 & MASK;
    });
    limbs
}

/// `columns + addend`, in limbs of 13 bits. Limb 1 may be over by less than 2^9.
#[inline(always)]
fn carried_sum(columns: &[u32; LIMBS], addend: &[u32; LIMBS]) -> [u32; LIMBS] {
    let (mut limbs, mut sum) = ([0; LIMBS], 0);
    unroll_rounds!(for i in 0..LIMBS {
        sum += columns[i] + addend[i];
        (limbs[i], sum) = (sum & MASK, sum >> BITS);
    });
    sum = limbs[0] + sum.wrapping_mul(5);
    limbs[0] = sum & MASK;
    limbs[1] += sum >> BITS;
    limbs
}
