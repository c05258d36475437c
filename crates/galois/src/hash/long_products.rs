//! Carry-less products from whole integer products of 64 bits, for cores where those take a fixed time.

use super::karatsuba::{Half, Product};
use bitlane_simd::unroll;

/// Each factor is split into four parts that keep every fourth bit. In an integer product of two parts,
/// the lowest bit of each column is the carry-less result, as long as the column's carries stay in the
/// three bits above it. That holds for up to 15 terms, and there could be 16, so the lowest four bits
/// of `a` are multiplied separately.
pub struct LongProducts;

impl Product for LongProducts {
    type Word = u64;

    #[inline(always)]
    fn product(a: u64, b: u64) -> [u64; 2] {
        const EVERY_FOURTH: u128 = u128::MAX / 15;
        let every_fourth = |word: u64, from: usize| u128::from(word) & EVERY_FOURTH << from;
        let mut product = 0;
        unroll!(for i in 0..4 {
            let mut sum = 0;
            unroll!(for j in 0..4 {
                sum ^= every_fourth(a & !15, j).wrapping_mul(every_fourth(b, (4 + i - j) % 4));
            });
            product ^= sum & EVERY_FOURTH << i;
            product ^= u128::from(a & 15).wrapping_mul(every_fourth(b, i));
        });
        u64::split(product)
    }
}
