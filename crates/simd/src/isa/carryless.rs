//! Carry-less multiplication, and what GCM needs around it.

use crate::{Aes, Aligned, Isa, Lookup, arithmetic::Arithmetic};

/// An instruction set with carry-less multiplication and AES. A *half* of a block is 64 bits,
/// little-endian.
pub trait Carryless: Isa<V: Arithmetic> {
    /// AES on the same registers.
    type Aes: Aes<V = Self::V>;
    /// Registers for long inputs, which may be wider still.
    type Widest: Carryless<Narrow = Self::Narrow>;

    /// The token of [`Self::Widest`].
    fn widest(self) -> Self::Widest;

    /// The token of [`Self::Aes`].
    fn aes(self) -> Self::Aes;

    /// In each block, the carry-less product of the low halves.
    fn multiply_low(self, a: Self::V, b: Self::V) -> Self::V;

    /// In each block, the carry-less product of the high halves.
    fn multiply_high(self, a: Self::V, b: Self::V) -> Self::V;

    /// In each block, `[a.low ^ a.high, b.low ^ b.high]`: the middle factors of Karatsuba's method.
    #[inline(always)]
    fn xor_halves(self, a: Self::V, b: Self::V) -> Self::V {
        let [low, high] = self.aes().zip64(a, b);
        low ^ high
    }

    /// In each block, the halves trade places.
    #[inline(always)]
    fn swap_halves(self, v: Self::V) -> Self::V {
        v.rotate_lanes32(2)
    }

    /// [`Isa::permute`] in one instruction, which LLVM neither splits nor merges with others.
    fn reorder_bytes(self, v: Self::V, order: &Aligned) -> Self::V;
}

/// Byte shuffles on one block, with which a CPU without carry-less multiplication looks products up.
pub trait ShiftInByte: Lookup<Narrow = Self> {
    /// The last byte of `before`, and then all but the last of `v`.
    fn shift_in_byte(self, before: Self::V, v: Self::V) -> Self::V;
}
