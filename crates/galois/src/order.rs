//! The order of a block's bytes.

use bitlane_simd::{Aligned, carryless::Carryless, table};

/// How a block is read as an integer, by the hash and by the counter.
#[derive(Clone, Copy, PartialEq)]
pub enum ByteOrder {
    /// GCM's order. The hash is GHASH.
    BigEndian,
    /// GCM-SIV's order. The hash is POLYVAL.
    LittleEndian,
}

/// Byte `i` of the first is `15 - i`, and of the second `i`.
const REVERSED_AND_UNCHANGED: [Aligned; 2] = [table!(|i| 15 - i), table!(|i| i)];

impl ByteOrder {
    /// The integer that `block` stands for.
    #[inline(always)]
    pub(crate) fn read(self, block: [u8; 16]) -> u128 {
        match self {
            Self::BigEndian => u128::from_be_bytes(block),
            Self::LittleEndian => u128::from_le_bytes(block),
        }
    }

    /// The inverse of [`Self::read`].
    #[inline(always)]
    pub(crate) fn write(self, value: u128) -> [u8; 16] {
        match self {
            Self::BigEndian => value.to_be_bytes(),
            Self::LittleEndian => value.to_le_bytes(),
        }
    }

    /// Turns blocks in this order into little-endian ones, or the reverse.
    #[inline(always)]
    pub fn swap_le<C: Carryless>(self, isa: C, blocks: C::V) -> C::V {
        isa.reorder_bytes(blocks, &REVERSED_AND_UNCHANGED[self as usize])
    }

    /// The permutation that turns a block in this order into a big-endian one, or the reverse.
    #[inline(always)]
    pub(crate) fn be_permutation(self) -> &'static Aligned {
        &REVERSED_AND_UNCHANGED[1 - self as usize]
    }
}
