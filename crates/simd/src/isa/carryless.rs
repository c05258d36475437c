//! Carry-less multiplication, and what GCM needs around it.

use crate::{Aes, Isa, Lookup, arithmetic::Arithmetic};

pub use crate::arch::carryless::CarrylessIsa;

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

    /// In each block, the XOR of the halves of `a` and then that of the halves of `b`.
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

    /// Each block with its bytes in the opposite order.
    fn reverse_bytes(self, v: Self::V) -> Self::V;
}

/// Byte shuffles on one block, with which products can be looked up instead.
pub trait ShiftInByte: Lookup<Narrow = Self> {
    /// The last byte of `before`, and then all but the last of `v`.
    fn shift_in_byte(self, before: Self::V, v: Self::V) -> Self::V;
}

/// A computation with carry-less products, by each of the three ways to get them.
///
/// [`CarrylessIsa::dispatch`] calls one method, with the features entered.
pub trait CarrylessMethods {
    /// The result of the computation.
    type Output;

    /// The CPU has instructions for them, and for AES.
    fn instructions<C: Carryless>(self, isa: C) -> Self::Output;

    /// The CPU has byte shuffles.
    fn shuffles<S: ShiftInByte>(self, isa: S) -> Self::Output;

    /// The CPU has only integers.
    fn portable(self) -> Self::Output;
}
