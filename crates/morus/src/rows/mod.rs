//! The ways to hold a row of the state.

pub mod routines;
pub mod vectors;
pub mod words;

use aead::inout::InOutBuf;
use bitlane_simd::{Bits, Block};
use bitlane_support::authenticated::Call;

/// Operations on rows of four little-endian words, by one instruction set.
pub trait Rows: Copy {
    type Row: Bits;
    /// The 16-byte blocks in a row: one in MORUS-640, and two in MORUS-1280.
    const BLOCKS: usize;

    /// Calls `update`, in line or in a function of its own, whichever suits this build.
    fn run(self, update: impl FnOnce());

    /// Loads the first [`Self::BLOCKS`] blocks.
    fn load(self, blocks: &[Block]) -> Self::Row;

    /// Stores to the first [`Self::BLOCKS`] blocks.
    fn store(self, row: Self::Row, blocks: &mut [Block]);

    /// Rotl: rotates each word left, by the count for its width.
    fn rotl<const IF_32: i32, const IF_64: i32>(self, row: Self::Row) -> Self::Row;

    /// `<<<` by 1 to 3 words: moves word `j` to position `(j + places) % 4`.
    fn rotate_row(self, row: Self::Row, places: usize) -> Self::Row;

    /// The XOR of three rows, which are given in the order in which they become ready. LLVM would
    /// reorder it, so barriers hold that order wherever it has proved faster.
    #[inline(always)]
    fn xor3(self, first: Self::Row, second: Self::Row, last: Self::Row) -> Self::Row {
        first ^ second ^ last
    }

    /// [`Self::rotl`] of [`Self::xor3`].
    #[inline(always)]
    fn xor3_rotl<const IF_32: i32, const IF_64: i32>(
        self,
        first: Self::Row,
        second: Self::Row,
        last: Self::Row,
    ) -> Self::Row {
        self.rotl::<IF_32, IF_64>(self.xor3(first, second, last))
    }

    /// Updates the state with one row, so many times. Like the next two, it returns whether it has a
    /// routine for that, and otherwise leaves the work to the mode.
    #[inline(always)]
    fn fused_repeat(self, _: &mut [Self::Row; 5], _: Self::Row, _: usize) -> bool {
        false
    }

    /// Updates the state with whole rows of associated data.
    #[inline(always)]
    fn fused_absorb(self, _: &mut [Self::Row; 5], _: &[u8]) -> bool {
        false
    }

    /// Encrypts or decrypts whole rows.
    #[inline(always)]
    fn fused_crypt(self, _: &mut [Self::Row; 5], _: Call, _: InOutBuf<u8>) -> bool {
        false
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
