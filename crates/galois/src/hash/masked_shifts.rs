//! Carry-less products without a multiplier: a shifted factor for each bit of the other, under a mask.

use super::karatsuba::{Half, Product};
use core::hint::black_box;
use core::marker::PhantomData;

/// Only shifts by one, since small cores have no others.
pub struct MaskedShifts<Word>(PhantomData<Word>);

macro_rules! masked_shifts {
    ($($word:ty),+) => {$(
        impl Product for MaskedShifts<$word> {
            type Word = $word;

            #[inline]
            fn product(mut a: $word, b: $word) -> [$word; 2] {
                // Hidden, because LLVM turns what it knows to be a mask of one bit into a branch.
                let one: $word = black_box(1);
                let mut product = 0;
                for _ in 0..<$word>::BITS {
                    let term = b & (a & one).wrapping_neg();
                    product = (product ^ Half::join([0, term])) >> 1;
                    a >>= 1;
                }
                <$word>::split(product)
            }
        }
    )+};
}

masked_shifts!(u16, u32);
