//! Carry-less products from the low halves of integer products, which are all that a Cortex-M3
//! computes in constant time.

use super::karatsuba::Product;
use bitlane_simd::unroll;

/// Each factor is split into four parts that keep every fourth bit. In an integer product of two parts,
/// the lowest bit of each column is the carry-less result, and its carries stay in the three bits above.
pub struct WordProducts;

/// The low half of the product.
#[inline(always)]
fn low(a: u32, b: u32) -> u32 {
    const EVERY_FOURTH: u32 = u32::MAX / 15;
    let mut product = 0;
    unroll!(for i in 0..4 {
        // Below the top column, whose carry leaves the word, two products have at most 14 terms. So
        // they can be added rather than XORed, which a multiply-accumulate instruction does for free.
        let mut sums = [0_u32; 2];
        unroll!(for j in 0..4 {
            let (a, b) = (a & EVERY_FOURTH << j, b & EVERY_FOURTH << ((4 + i - j) % 4));
            sums[j / 2] = sums[j / 2].wrapping_add(a.wrapping_mul(b));
        });
        product |= (sums[0] ^ sums[1]) & EVERY_FOURTH << i;
    });
    product
}

impl Product for WordProducts {
    type Word = u32;

    /// The high half is the mirror image of the low half of the mirror images' product.
    #[inline]
    fn product(a: u32, b: u32) -> [u32; 2] {
        let mirrored = low(a.reverse_bits(), b.reverse_bits());
        [low(a, b), mirrored.reverse_bits() >> 1]
    }
}
