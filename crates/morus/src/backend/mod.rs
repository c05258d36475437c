//! The ways to hold a row of the state.

pub mod vectors;
pub mod words;

use bitlane_simd::{Bits, Block, Isa};

/// Rows of four little-endian words, on one instruction set. Call it with the features entered.
pub trait Rows: Copy {
    type Row: Bits;
    /// The 16-byte blocks in a row: one in MORUS-640, and two in MORUS-1280.
    const BLOCKS: usize;

    fn isa(self) -> impl Isa;

    /// Loads the first [`Self::BLOCKS`] blocks.
    fn load(self, blocks: &[Block]) -> Self::Row;

    /// Stores to the first [`Self::BLOCKS`] blocks.
    fn store(self, row: Self::Row, blocks: &mut [Block]);

    /// Rotates each word left, by the count for its width.
    fn rotate<const IF_32: i32, const IF_64: i32>(self, row: Self::Row) -> Self::Row;

    /// Moves word `j` to position `(j + places) % 4`, for 1 to 3 places.
    fn up(self, row: Self::Row, places: usize) -> Self::Row;

    /// Keeps LLVM from reordering the XORs around `row`, where that has proved slower.
    #[inline(always)]
    fn order_barrier(self, row: Self::Row) -> Self::Row {
        row
    }

    /// [`Self::load`], from little-endian numbers.
    #[inline(always)]
    fn join(self, [low, high]: [u128; 2]) -> Self::Row {
        self.load(&[low.to_le_bytes().into(), high.to_le_bytes().into()])
    }

    /// The inverse of [`Self::join`]. A row of one block is followed by zeros.
    #[inline(always)]
    fn split(self, row: Self::Row) -> [u128; 2] {
        let mut blocks = [Block::from([0; 16]); 2];
        self.store(row, &mut blocks);
        [
            u128::from_le_bytes(blocks[0].0),
            u128::from_le_bytes(blocks[1].0),
        ]
    }
}
