//! Registers whose bytes are each a different block's, for a cipher whose S-box is akin to AES's.

use crate::{Direction, Isa, Shuffle, arithmetic::Arithmetic};

pub use crate::arch::bytewise::BytewiseIsa;

/// Byte shuffles, and a little more.
pub trait Bytewise: Shuffle {
    /// Adds each pair of bytes, modulo 256.
    fn add_bytes(self, a: Self::V, b: Self::V) -> Self::V;
}

/// AES instructions, as an S-box.
pub trait SubBytes: Isa<V: Arithmetic> {
    /// The byte shuffles that come with them.
    type Bytewise: Bytewise<V = Self::V>;

    /// The blocks that one AES instruction takes.
    const AES_BLOCKS: usize = 1;

    /// The token of [`Self::Bytewise`].
    fn bytewise(self) -> Self::Bytewise;

    /// SubBytes and ShiftRows of `v ^ key`, or the inverses of those two. Arm adds the key for free.
    fn sub_bytes<D: Direction>(self, v: Self::V, key: Self::V) -> Self::V;
}

/// GFNI. A *matrix* is a little-endian `u64`, whose top byte is the row for bit 0 of the result. Each
/// acts on the eight bytes in its place.
pub trait Affine: Bytewise {
    /// The linear map of each byte.
    fn map_bytes(self, v: Self::V, matrices: Self::V) -> Self::V;

    /// The linear map of each byte's inverse in the field of AES, plus the byte `CONSTANT`.
    fn map_inverses<const CONSTANT: i32>(self, v: Self::V, matrices: Self::V) -> Self::V;
}

/// A computation on bytes, by each of the four ways to get an S-box.
///
/// [`BytewiseIsa::dispatch`] calls one method. It does **not** enter the features.
pub trait BytewiseMethods {
    /// The result of the computation.
    type Output;

    /// The CPU has GFNI.
    fn affine<A: Affine<Narrow: Affine, Widest: Affine>>(self, isa: A) -> Self::Output;

    /// The CPU has AES instructions.
    fn instructions<A: SubBytes<Narrow: SubBytes>>(self, isa: A) -> Self::Output;

    /// The CPU has byte shuffles, one block wide.
    fn shuffles<B: Bytewise>(self, isa: B) -> Self::Output;

    /// The CPU has only integers.
    fn portable(self) -> Self::Output;
}
