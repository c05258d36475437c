//! Carry-less products from whole integer products of 64 bits, for cores where those take a fixed time.

use super::karatsuba::{Half, Product};
use bitlane_simd::unroll;

/// With every fourth bit of each factor, a sum of fifteen terms carries only into a gap. So four bits
/// of one factor are multiplied by themselves, and those fit the gaps of the other without a carry.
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
