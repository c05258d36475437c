//! Products without a multiplier, for MSP430 and any core that is not known to have a safe one.
//! The library routine that would stand in for it loops on the bits of its operand.
//!
//! Each bit of h selects, by a mask, a multiple of r from a table. That takes neither shifts nor
//! carries, for which LLVM has only slow code on MSP430, and in 64 bits code that branches.

use super::limbs13::{BITS, LIMBS, Limbs, MASK, TimesR, times_five};
use bitlane_simd::{unroll, unroll_long};
use core::hint::black_box;

/// How many limbs can be added up in 16 bits. It is also half of the 14 bits that a limb of h may have.
const TERMS: usize = 7;

/// Entry `[i][j]` is limb `i` of the `j`-th of [`TERMS`] multiples of r, and at most 2^13 + 8. The
/// arrays have a spare entry, since an index into arrays of 7 would take a multiplication.
type Multiples = [[u16; 8]; LIMBS];

/// r, 2r, 4r and so on modulo p: for the low seven bits of a limb of h, and for the high seven.
pub struct MaskedSums([Multiples; 2]);

impl TimesR for MaskedSums {
    #[inline]
    fn new(r: &Limbs) -> Self {
        let mut table = [Multiples::default(); 2];
        let mut multiple = r.map(|limb| limb as u16);
        for multiples in &mut table {
            for term in 0..TERMS {
                let mut carry = times_five((multiple[LIMBS - 1] >> (BITS - 1)).into()) as u16;
                for (entries, limb) in multiples.iter_mut().zip(&mut multiple) {
                    entries[term] = *limb;
                    (*limb, carry) = ((*limb << 1 & MASK as u16) + carry, *limb >> (BITS - 1));
                }
            }
        }
        Self(table)
    }

    #[inline]
    fn multiply(&self, h: &Limbs, columns: &mut Limbs) {
        let mut product = [0; 2 * LIMBS];
        for (i, &limb) in h.iter().enumerate() {
            if let Some(window) = product[i..].first_chunk_mut() {
                add_selected(limb as u16, &self.0[0], window);
                add_selected(limb as u16 >> TERMS, &self.0[1], window);
            }
        }
        let (low, wrapped) = product.split_at(LIMBS);
        for (column, (low, &wrapped)) in columns.iter_mut().zip(low.iter().zip(wrapped)) {
            *column = low + times_five(wrapped);
        }
    }
}

/// Adds the multiples that the low seven `bits` select. Seven masks just fit the MSP430's registers.
#[inline(never)]
fn add_selected(bits: u16, multiples: &Multiples, columns: &mut Limbs) {
    // If LLVM knew that each mask is all ones or all zeros, it could branch on it.
    let one = black_box(1_u16);
    let (mut masks, mut unset) = ([0; TERMS], !bits);
    unroll!(for term in 0..TERMS {
        unset >>= u8::from(term > 0);
        masks[term] = (unset & one).wrapping_sub(1);
    });
    unroll_long!(for limb in 0..LIMBS {
        columns[limb] += u32::from(masked_sum(&masks, &multiples[limb]));
    });
}

#[inline(always)]
fn masked_sum(masks: &[u16; TERMS], terms: &[u16; 8]) -> u16 {
    let mut sum = 0;
    unroll!(for term in 0..TERMS {
        sum += masks[term] & terms[term];
    });
    sum
}
