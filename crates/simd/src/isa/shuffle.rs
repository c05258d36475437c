//! Moving bytes and words between registers, for ciphers that need no special instructions.

use crate::arithmetic::Arithmetic;
use crate::{Aligned, Halves, Lookup, Vector};
use hybrid_array::ArraySize;

/// In an order for [`Shuffle::shuffle_bytes`], a byte that becomes zero.
pub const SELECT_ZERO: u8 = 0x80;

/// An instruction set with byte shuffles. A *word* is 32 bits, little-endian.
pub trait Shuffle: Lookup<V: Arithmetic> {
    /// The same type as [`Isa::Narrow`](crate::Isa::Narrow), but known to have shuffles. Such a bound on
    /// the supertrait would be circular.
    type Single: Shuffle;
    /// Registers for long inputs, which may be wider still.
    type Widest: Shuffle;
    /// The best way to hold 32 bytes.
    type Halves: Halves<Half = Vector<Self::Single>>;
    /// The blocks in sixteen registers.
    type SixteenRegisters: ArraySize;
    /// Whether [`Self::xor_rotate64`] is one instruction.
    const HAS_XOR_ROTATE: bool = false;
    /// Whether [`Self::add_product52`] is two instructions, as with AVX-512's IFMA.
    const HAS_52_BIT_PRODUCTS: bool = false;

    /// The token of [`Self::Single`].
    fn single(self) -> Self::Single;

    /// The token of [`Self::Widest`].
    fn widest(self) -> Self::Widest;

    /// The token of [`Self::Halves`].
    fn halves(self) -> Self::Halves;

    /// Fills a register from the start of `words`, and panics if there are too few.
    fn load_words(self, words: &[u32]) -> Self::V;

    /// `word` in every word of a register.
    fn repeat_word(self, word: u32) -> Self::V;

    /// Shifts each word left by `count`, or right if that is negative.
    fn shift_words(self, v: Self::V, count: i32) -> Self::V;

    /// [`Isa::permute`](crate::Isa::permute), in one instruction whatever the order,
    /// which may also hold [`SELECT_ZERO`].
    fn shuffle_bytes(self, v: Self::V, order: &Aligned) -> Self::V;

    /// In each block, bytes `[a0, b0, .., a7, b7]` and `[a8, b8, .., a15, b15]`.
    fn zip8(self, a: Self::V, b: Self::V) -> [Self::V; 2];

    /// In each block, words `[a0, b0, a1, b1]` and `[a2, b2, a3, b3]`.
    fn zip32(self, a: Self::V, b: Self::V) -> [Self::V; 2];

    /// In each block, the first eight bytes of `a` and of `b`; and their last eight.
    fn zip64(self, a: Self::V, b: Self::V) -> [Self::V; 2];

    /// In each block, the last eight bytes of `a` and then the first eight of `b`.
    fn straddle(self, a: Self::V, b: Self::V) -> Self::V;

    /// Rotates each 64-bit lane of `a ^ b` left by 1 to 63 bits.
    #[inline(always)]
    fn xor_rotate64<const BITS: i32>(self, a: Self::V, b: Self::V) -> Self::V {
        (a ^ b).rotate64::<BITS>()
    }

    /// In each 64-bit lane, adds the low 52 bits of `a * b` to `low` and its other bits to `high`,
    /// wrapping. `a` and `b` must be below 2^52.
    #[inline(always)]
    fn add_product52(self, [low, high]: [Self::V; 2], a: Self::V, b: Self::V) -> [Self::V; 2] {
        // Schoolbook multiplication, in digits of 26 bits.
        let (zero, mask) = (self.zero(), self.load_le(0x3ff_ffff << 64 | 0x3ff_ffff));
        let [a0, a1] = [(a & mask).factor(), a.shift64(-26).factor()];
        let [b0, b1] = [(b & mask).factor(), b.shift64(-26).factor()];
        let first = zero.add_product(a0, b0);
        let second = first.shift64(-26).add_product(a0, b1).add_product(a1, b0);
        [
            low.add64(first & mask | (second & mask).shift64(26)),
            high.add64(second.shift64(-26)).add_product(a1, b1),
        ]
    }

    /// In each block, word `i` of register `j` trades places with word `j` of register `i`.
    #[inline(always)]
    fn transpose_words(self, [a, b, c, d]: [Self::V; 4]) -> [Self::V; 4] {
        crate::enter!(self, {
            let ([ab_low, ab_high], [cd_low, cd_high]) = (self.zip32(a, b), self.zip32(c, d));
            let ([a, b], [c, d]) = (self.zip64(ab_low, cd_low), self.zip64(ab_high, cd_high));
            [a, b, c, d]
        })
    }
}
