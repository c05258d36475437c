//! Carry-less products without a multiplier: a shifted factor for each bit of the other, under a mask.
//!
//! LLVM turns what it knows to be a mask of one bit into a branch. So each form hides the constant that
//! picks the bit.

use super::karatsuba::{Half, Product};
use bitlane_simd::unroll_long;
use core::hint::black_box;
use core::marker::PhantomData;

/// For cores of 8 and 16 bits, which shift only by one.
pub struct ShiftsByOne;

impl Product for ShiftsByOne {
    type Word = u16;

    #[inline]
    fn product(mut a: u16, b: u16) -> [u16; 2] {
        let one: u16 = black_box(1);
        let mut product = 0;
        for _ in 0..16 {
            let term = b & (a & one).wrapping_neg();
            product = (product ^ Half::join([0, term])) >> 1;
            a >>= 1;
        }
        u16::split(product)
    }
}

/// For factors of half a register. One of them starts at the top of the product's register, and is
/// shifted out as the product grows. So the next bit is always the sign, and a step is four operations.
pub struct SignMasks<Word>(PhantomData<Word>);

macro_rules! sign_masks {
    ($($word:ty: $register:ty),+) => {$(
        impl Product for SignMasks<$word> {
            type Word = $word;

            #[inline]
            fn product(a: $word, b: $word) -> [$word; 2] {
                let sign = black_box(<$register>::BITS - 1);
                let mut product = Half::join([0, a]) as $register;
                for _ in 0..<$word>::BITS / 16 {
                    unroll_long!(for _step in 0..16 {
                        product = product << 1 ^ <$register>::from(b) & product.wrapping_shr(sign);
                    });
                }
                <$word>::split(product as _)
            }
        }
    )+};
}

sign_masks!(u16: i32, u32: i64);
