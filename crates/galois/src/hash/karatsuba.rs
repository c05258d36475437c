//! Carry-less products of wide words, from three of half the width.

use core::marker::PhantomData;
use core::ops::BitXor;

/// A way to multiply words without carries, in constant time on the targets that choose it.
pub trait Product {
    type Word: Copy + BitXor<Output = Self::Word>;

    /// The low and the high word of the product.
    fn product(a: Self::Word, b: Self::Word) -> [Self::Word; 2];
}

/// A word that is half of another.
pub trait Half: Sized {
    type Whole: Copy + BitXor<Output = Self::Whole>;

    /// The low and the high half.
    fn split(whole: Self::Whole) -> [Self; 2];

    /// The inverse of [`Self::split`].
    fn join(halves: [Self; 2]) -> Self::Whole;
}

macro_rules! halves {
    ($($half:ty: $whole:ty),+) => {$(
        impl Half for $half {
            type Whole = $whole;

            #[inline(always)]
            fn split(whole: $whole) -> [Self; 2] {
                [whole as Self, (whole >> Self::BITS) as Self]
            }

            #[inline(always)]
            fn join([low, high]: [Self; 2]) -> $whole {
                <$whole>::from(low) | <$whole>::from(high) << Self::BITS
            }
        }
    )+};
}

halves!(u16: u32, u32: u64, u64: u128);

/// The product of words twice as wide as those of `P`.
pub struct Karatsuba<P>(PhantomData<P>);

impl<P: Product<Word: Half>> Product for Karatsuba<P> {
    type Word = <P::Word as Half>::Whole;

    #[inline]
    fn product(a: Self::Word, b: Self::Word) -> [Self::Word; 2] {
        let ([a0, a1], [b0, b1]) = (P::Word::split(a), P::Word::split(b));
        let (low, high) = (P::product(a0, b0), P::product(a1, b1));
        let mixed = P::product(a0 ^ a1, b0 ^ b1);
        let shared = low[1] ^ high[0];
        [
            Half::join([low[0], shared ^ low[0] ^ mixed[0]]),
            Half::join([shared ^ high[1] ^ mixed[1], high[1]]),
        ]
    }
}
