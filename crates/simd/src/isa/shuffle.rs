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
