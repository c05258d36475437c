//! Carry-less products from whole integer products of 32 bits, for cores where those take a fixed time.

use super::karatsuba::{Half, Product};
use bitlane_simd::{multiplier::add_product, outline_on_narrow_cores, unroll};

/// Each factor is split into four parts that keep every fourth bit. A column of an integer product of two
/// parts has at most eight terms, so its lowest bit is the carry-less result, and its carries stay in the
/// three bits above.
pub struct WideningProducts;

impl Product for WideningProducts {
    type Word = u32;

    #[inline(always)]
    fn product(a: u32, b: u32) -> [u32; 2] {
        const EVERY_FOURTH: u64 = u64::MAX / 15;
        let every_fourth = |word: u32, from: usize| word & (EVERY_FOURTH as u32) << from;
        // Given several of these at once, LLVM would do all the multiplications first, and spill them.
        outline_on_narrow_cores!({
            let mut product = 0;
            unroll!(for i in 0..4 {
                let mut sum = 0;
                unroll!(for j in 0..4 {
                    sum ^= add_product(0, every_fourth(a, j), every_fourth(b, (4 + i - j) % 4));
                });
                product |= sum & EVERY_FOURTH << i;
            });
            u32::split(product)
        })
    }
}
