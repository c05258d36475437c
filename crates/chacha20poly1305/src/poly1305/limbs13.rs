//! Ten 13-bit limbs, whose products and their sums fit in 32 bits. The Cortex-M0 has no longer
//! multiplication, and those of the Cortex-M3 finish early on small operands.

use super::{Poly1305, finish_bytes};
use bitlane_simd::{Block, unroll_long};
use core::hint::black_box;

pub const LIMBS: usize = 10;
pub const BITS: usize = 13;
pub const MASK: u32 = (1 << BITS) - 1;

pub type Limbs = [u32; LIMBS];

/// A way to multiply by one r.
pub trait TimesR {
    fn new(r: &Limbs) -> Self;

    /// Writes h r modulo p in columns below 50 * 2^26, for an `h` from [`carried_sum`].
    fn multiply(&self, h: &Limbs, columns: &mut Limbs);
}

/// Limbs 1 to 9 of r times 5, for the products that pass 2^130, and then limbs 0 to 9.
pub struct ShortProducts([u32; 2 * LIMBS - 1]);

impl TimesR for ShortProducts {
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
            columns[column] = sum_of_products(h, &self.0[column..]);
        });
    }
}

/// `h[0] * r[9] + h[1] * r[8] + ... + h[9] * r[0]`.
#[inline(always)]
fn sum_of_products(h: &Limbs, r: &[u32]) -> u32 {
    let mut sum = 0;
    // `wrapping_mul`, since a check for overflow would take a long multiplication.
    unroll_long!(for i in 0..LIMBS {
        sum += h[i].wrapping_mul(r[LIMBS - 1 - i]);
    });
    sum
}

pub struct Limbs13<M> {
    /// h, as the columns of the last product. Their carries are made when the next block is added.
    columns: Limbs,
    r: M,
}

impl<M: TimesR> Poly1305 for Limbs13<M> {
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

/// `value + 4 * value`, by a shift. The `black_box` keeps LLVM from making it a multiplication.
#[inline(always)]
pub fn times_five(value: u32) -> u32 {
    value + (black_box(value) << 2)
}

/// The limbs of `block + top * 2^128`.
#[inline(always)]
fn split(block: &Block, top: u32) -> Limbs {
    let mut words = [0; 4];
    for (word, bytes) in words.iter_mut().zip(block.as_chunks().0) {
        *word = u32::from_le_bytes(*bytes);
    }
    let words = [words[0], words[1], words[2], words[3], top];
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
