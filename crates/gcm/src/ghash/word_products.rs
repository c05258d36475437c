//! Carry-less products from the low halves of integer products, which are all that a Cortex-M3
//! computes in constant time.

use super::karatsuba::Product;
use core::marker::PhantomData;

/// With every fourth bit of each factor, carries die out in the gaps.
pub struct WordProducts<Word>(PhantomData<Word>);

macro_rules! word_products {
    ($($word:ty),+) => {$(
        impl WordProducts<$word> {
            /// The low half of the product.
            #[inline(always)]
            fn low(a: $word, b: $word) -> $word {
                const EVERY_FOURTH: $word = <$word>::MAX / 15;
                let mut product = 0;
                bitlane_simd::unroll!(for i in 0..4 {
                    let mut sum = 0;
                    bitlane_simd::unroll!(for j in 0..4 {
                        let (a, b) = (a & EVERY_FOURTH << j, b & EVERY_FOURTH << (4 + i - j) % 4);
                        sum ^= a.wrapping_mul(b);
                    });
                    product |= sum & EVERY_FOURTH << i;
                });
                product
            }
        }

        impl Product for WordProducts<$word> {
            type Word = $word;

            /// The high half is the mirror image of the low half of the mirror images' product.
            #[inline]
            fn product(a: $word, b: $word) -> [$word; 2] {
                let mirrored = Self::low(a.reverse_bits(), b.reverse_bits());
                [Self::low(a, b), mirrored.reverse_bits() >> 1]
            }
        }
    )+};
}

word_products!(u32, u64);
