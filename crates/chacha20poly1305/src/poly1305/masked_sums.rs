//! Products without a multiplier, for MSP430 and any core that is not known to have a safe one.
//! The library routine that would stand in for it loops on the bits of its operand.
//!
//! Each bit of h selects, by a mask, a multiple of r from a table. That takes neither shifts nor
//! carries, for which LLVM has only slow code on MSP430, and in 64 bits code that branches.

use super::limbs13::{BITS, LIMBS, Limbs, MASK, Multiplier, times_five};
use bitlane_simd::{unroll, unroll_rounds};
use core::hint::black_box;

/// The terms whose sum still fits 16 bits.
const TERMS: usize = 7;

/// Something for each of the 14 bits that a limb of h may have. An index into an array of 14 would take a
/// multiplication.
type PerBit = [u16; 16];

/// For each limb, that limb of r, 2r, 4r and so on modulo p. None is over 2^13 + 8.
pub struct MaskedSums([PerBit; LIMBS]);

impl Multiplier for MaskedSums {
    fn new(r: &Limbs) -> Self {
        let mut table = [PerBit::default(); LIMBS];
        let mut multiple = r.map(|limb| limb as u16);
        for bit in 0..2 * TERMS {
            let mut carry = times_five((multiple[LIMBS - 1] >> (BITS - 1)).into()) as u16;
            for (entries, limb) in table.iter_mut().zip(&mut multiple) {
                entries[bit] = *limb;
                (*limb, carry) = ((*limb << 1 & MASK as u16) + carry, *limb >> (BITS - 1));
            }
        }
        Self(table)
    }

    fn multiply(&self, h: &Limbs, columns: &mut Limbs) {
        // Hidden, or LLVM could turn the masks into branches.
        let one = black_box(1_u16);
        // From the top limb down, so that a column runs the same way through both tables.
        let mut masks = [PerBit::default(); LIMBS];
        for (masks, &limb) in masks.iter_mut().zip(h.iter().rev()) {
            let mut bits = !limb as u16;
            unroll_rounds!(for bit in 0..(2 * TERMS) {
                bits >>= u8::from(bit > 0);
                masks[bit] = (bits & one).wrapping_sub(1);
            });
        }
        for (i, column) in columns.iter_mut().enumerate() {
            let (high_h, low_h) = masks.split_at(LIMBS - 1 - i);
            let (low_r, high_r) = self.0.split_at(i + 1);
            *column = sum_selected(low_h, low_r) + times_five(sum_selected(high_h, high_r));
        }
    }
}

#[inline(never)]
fn sum_selected(masks: &[PerBit], entries: &[PerBit]) -> u32 {
    let mut total = 0;
    for (masks, entries) in masks.iter().zip(entries) {
        unroll!(for half in 0..2 {
            let mut sum = 0;
            unroll!(for term in 0..TERMS {
                sum += masks[half * TERMS + term] & entries[half * TERMS + term];
            });
            total += u32::from(sum);
        });
    }
    total
}
