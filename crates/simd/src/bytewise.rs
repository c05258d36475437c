//! Registers whose bytes are each a different block's, for a cipher whose S-box is akin to AES's.

use crate::{Aligned, Direction, Isa, Shuffle, arithmetic::Arithmetic};

pub use crate::arch::bytewise::BytewiseIsa;

/// In an order for [`Bytewise::pick`], a byte that becomes zero.
pub const NOTHING: u8 = 0x80;

/// Byte shuffles, and a little more.
pub trait Bytewise: Shuffle {
    /// Adds each pair of bytes, modulo 256.
    fn add_bytes(self, a: Self::V, b: Self::V) -> Self::V;

    /// [`Shuffle::permute_once`], whose order may also hold [`NOTHING`]. PSHUFB and TBL agree on it.
    #[inline(always)]
    fn pick(self, v: Self::V, order: &Aligned) -> Self::V {
        self.permute_once(v, order)
    }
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

/// A computation on bytes, by each of the three ways to get an S-box.
///
/// [`BytewiseIsa::dispatch`] calls one method. It does **not** enter the features.
pub trait BytewiseMethods {
    /// The result of the computation.
    type Output;

    /// The CPU has AES instructions.
    fn instructions<A: SubBytes<Narrow: SubBytes>>(self, isa: A) -> Self::Output;

    /// The CPU has byte shuffles, one block wide.
    fn shuffles<B: Bytewise>(self, isa: B) -> Self::Output;

    /// The CPU has only integers.
    fn portable(self) -> Self::Output;
}
