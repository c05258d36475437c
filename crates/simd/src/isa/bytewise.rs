//! Operations on each byte of a register, for a cipher whose S-box is an inversion, like AES's.

use crate::{Direction, Isa, Shuffle, arithmetic::Arithmetic};

/// Byte shuffles, and addition of bytes.
pub trait Bytewise: Shuffle {
    /// Adds each pair of bytes, modulo 256.
    fn add_bytes(self, a: Self::V, b: Self::V) -> Self::V;
}

/// AES instructions, as an S-box.
pub trait SubBytes: Isa<V: Arithmetic> {
    /// The byte shuffles that come with them.
    type Bytewise: Bytewise<V = Self::V>;

    /// The blocks that one AES instruction takes.
    const AES_BLOCKS: usize;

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
