//! Ten 13-bit limbs, whose products and their sums fit in 32 bits. The Cortex-M0 has no longer
//! multiplication, and those of the Cortex-M3 finish early on small operands.

use super::{Accumulator, finish_bytes, words};
use bitlane_simd::{Block, unroll_long};
use core::hint::black_box;

pub const LIMBS: usize = 10;
pub const BITS: usize = 13;
pub const MASK: u32 = (1 << BITS) - 1;

pub type Limbs = [u32; LIMBS];

/// A way to multiply by one r.
pub trait Multiplier {
    fn new(r: &Limbs) -> Self;

    /// The product modulo p with what [`carried_sum`] returned, in columns below 50 * 2^26.
    fn multiply(&self, h: &Limbs, columns: &mut Limbs);
}

/// Limbs 1 to 9 of r times 5, for the products that pass 2^130, and then limbs 0 to 9.
pub struct ShortMultiply([u32; 2 * LIMBS - 1]);

impl Multiplier for ShortMultiply {
    #[inline(always)]
    fn new(limbs: &Limbs) -> Self {
        let mut r = [0; 2 * LIMBS - 1];
        r[LIMBS - 1..].copy_from_slice(limbs);
        for (wrapped, &limb) in r.iter_mut().zip(&limbs[1..]) {
            *wrapped = times_five(limb);
        }
        Self(r)
    }

    #[inline(always)]
    fn multiply(&self, h: &Limbs, columns: &mut Limbs) {
        unroll_long!(for column in 0..LIMBS {
            let mut sum = 0;
            // A product that is checked for overflow would be a long one.
            unroll_long!(for i in 0..LIMBS {
                sum += h[i].wrapping_mul(self.0[column + LIMBS - 1 - i]);
            });
            columns[column] = sum;
        });
    }
}

pub struct Limbs13<M> {
    /// Those of the last product. They are carried as the next block is added.
    columns: Limbs,
    r: M,
}

impl<M: Multiplier> Accumulator for Limbs13<M> {
    fn new(r: &Block) -> Self {
        let (columns, r) = ([0; LIMBS], M::new(&split(r, 0)));
        Self { columns, r }
    }

    fn absorb(&mut self, blocks: &[Block]) {
        for block in blocks {
            let h = carried_sum(&self.columns, &split(block, 1));
            self.r.multiply(&h, &mut self.columns);
        }
    }

    fn finish(&self, s: &Block) -> Block {
        let limbs = carried_sum(&self.columns, &[0; LIMBS]);
        let (mut h, mut sum) = ([0; 17], 0);
        unroll_long!(for i in 0..LIMBS {
            let (start, end) = (BITS * i / 8, BITS * (i + 1) / 8);
            sum += limbs[i] << (BITS * i % 8);
            for byte in &mut h[start..end] {
                (*byte, sum) = (sum as u8, sum >> 8);
            }
        });
        h[16] = sum as u8;
        finish_bytes(&h, s)
    }
}

/// By a shift and an addition, which LLVM must not see as a multiplication.
#[inline(always)]
pub fn times_five(value: u32) -> u32 {
    value + (black_box(value) << 2)
}

/// The limbs of `block + top * 2^128`.
#[inline(always)]
fn split(block: &Block, top: u32) -> Limbs {
    let [w0, w1, w2, w3] = words(block);
    let words = [w0, w1, w2, w3, top];
    let mut limbs = [0; LIMBS];
    unroll_long!(for i in 0..LIMBS {
        let (word, shift) = (BITS * i / 32, BITS * i % 32);
        let both = u64::from(words[word + 1]) << 32 | u64::from(words[word]);
        limbs[i] = (both >> shift) as u32 & MASK;
    });
    limbs
}

/// `columns + addend`, in limbs of 13 bits. Limb 1 may be over by less than 2^9.
#[inline(always)]
fn carried_sum(columns: &Limbs, addend: &Limbs) -> Limbs {
    let (mut limbs, mut sum) = ([0; LIMBS], 0);
    unroll_long!(for i in 0..LIMBS {
        sum += columns[i] + addend[i];
        (limbs[i], sum) = (sum & MASK, sum >> BITS);
    });
    sum = limbs[0] + times_five(sum);
    limbs[0] = sum & MASK;
    limbs[1] += sum >> BITS;
    limbs
}
