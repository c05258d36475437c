//! Products without a multiplier, for MSP430 and any core that is not known to have a safe one.
//! The library routine that would stand in for it loops on the bits of its operand.

use super::limbs32::Multiplier;
use core::hint::black_box;

/// The bits that clamping leaves in a word of r.
const CLAMPED_BITS: usize = 28;

pub struct ShiftAdd;

impl Multiplier for ShiftAdd {
    fn columns(h: &[u32; 5], r: &[u32; 4]) -> [u64; 8] {
        let (mut h, mut r) = (*h, *r);
        let mut columns = [0; 8];
        for _ in 0..CLAMPED_BITS {
            for (i, r) in r.iter_mut().enumerate() {
                // Hidden, or LLVM could turn the mask into a branch.
                let mask = black_box((*r & 1).wrapping_neg());
                *r >>= 1;
                for (column, &h) in columns[i..].iter_mut().zip(&h) {
                    *column += u64::from(h & mask);
                }
            }
            let mut carry = 0;
            for h in &mut h {
                (*h, carry) = (*h << 1 | carry, *h >> 31);
            }
        }
        columns
    }
}
