//! Blocks of `cipher` 0.4, seen as those of `cipher` 0.5 without a copy.

use generic_array::{ArrayLength, GenericArray};
use hybrid_array::{Array, ArraySize};
use inout::InOutBuf;

/// The same input and output, in the newer types.
#[inline(always)]
pub fn renew_blocks<'i, 'o, N: ArraySize + ArrayLength<u8>>(
    blocks: inout_01::InOutBuf<'i, 'o, GenericArray<u8, N>>,
) -> InOutBuf<'i, 'o, Array<u8, N>> {
    const { assert!(size_of::<GenericArray<u8, N>>() == size_of::<Array<u8, N>>()) };
    let len = blocks.len();
    let (input, output) = blocks.into_raw();
    // SAFETY: both kinds of block are `N` bytes with an alignment of one. Both versions of `InOutBuf`
    // ask that their pointers be valid for these lifetimes, and either equal or apart.
    unsafe { InOutBuf::from_raw(input.cast(), output.cast(), len) }
}

/// [`renew_blocks`], for bytes.
#[inline(always)]
pub fn renew_bytes<'i, 'o>(bytes: inout_01::InOutBuf<'i, 'o, u8>) -> InOutBuf<'i, 'o, u8> {
    let len = bytes.len();
    let (input, output) = bytes.into_raw();
    // SAFETY: both versions of `InOutBuf` ask that their pointers be valid for these lifetimes, and
    // either equal or apart.
    unsafe { InOutBuf::from_raw(input, output, len) }
}
