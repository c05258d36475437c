//! Row planes in integers. Each quarter of a word is a column, with a bit for each block.

use super::Blocks;
use super::row_planes::{self, Rows};
use super::row_steps::{Slicing, cell_at, constant_column, lag};
use crate::sub_cells::offset;
use crate::tweakey::{PERIOD, TWEAK_CELLS, Tweakey};
use bitlane_simd::planes::transpose;
use bitlane_simd::{Aligned, Block, Direction, unroll, unroll_long};
use cipher::array::{Array, ArraySize};
pub use width::BatchSize;
use width::{Column, Word};

bitlane_simd::by_word_bits! {
    64 => mod width {
        pub type Word = u64;
        pub type Column = u16;
        pub type BatchSize = cipher::consts::U16;
    }
    32 => mod width {
        pub type Word = u32;
        pub type Column = u8;
        pub type BatchSize = cipher::consts::U8;
    }
}

const BLOCKS: usize = Column::BITS as usize;

/// The planes of each cell of the tweaks.
type TweakCells = [[Column; 8]; 16];

/// Transforms up to a batch of blocks, from number `first` of the call on.
#[inline(never)]
pub fn transform<D: Direction, N: ArraySize, const BITS: usize>(
    tweakey: &Tweakey<'_>,
    first: usize,
    mut blocks: Blocks<'_, N>,
) {
    let tweaks = tweakey
        .is_tweaked::<BITS>()
        .then(|| slice_tweaks(tweakey, first));
    let slicing = Integers {
        round_keys: tweakey.round_keys,
        tweaks: tweaks.as_ref(),
    };
    let mut rows = pack::<N, BITS>(blocks.get_in());
    row_planes::run::<D, _, BITS>(slicing, tweakey.round_keys.len() / 2, &mut rows);
    unpack(&mut rows, blocks.get_out());
}

#[inline(never)]
fn slice_tweaks(tweakey: &Tweakey<'_>, first: usize) -> TweakCells {
    let mut tweaks = [Block::default(); BLOCKS];
    for (i, tweak) in tweaks.iter_mut().enumerate() {
        *tweak = tweakey.tweak(first + i);
    }
    let rows = pack::<_, 8>(&tweaks);
    let mut cells = TweakCells::default();
    for (cell, planes) in cells.iter_mut().enumerate() {
        for (plane, word) in planes.iter_mut().zip(rows[cell / 4]) {
            *plane = (word >> (cell % 4 * BLOCKS)) as Column;
        }
    }
    cells
}

#[derive(Clone, Copy)]
struct Integers<'a> {
    round_keys: &'a [Aligned],
    tweaks: Option<&'a TweakCells>,
}

impl<const BITS: usize> Slicing<BITS> for Integers<'_> {
    type Plane = Word;
    const STAGGERED: bool = false;

    #[inline(always)]
    fn ones(self) -> Word {
        Word::MAX
    }

    #[inline(always)]
    fn constant(self, round: usize) -> Word {
        Word::from(Column::MAX) << (constant_column(round) * BLOCKS)
    }

    #[inline(always)]
    fn rotate(self, plane: Word, count: usize) -> Word {
        plane.rotate_left((count * BLOCKS) as u32)
    }

    #[inline(always)]
    fn key(self, round: usize, row: usize, bit: usize) -> Word {
        const FIRST_BLOCK: Word = Word::MAX / Column::MAX as Word;
        // LLVM spreads the row once for all its planes.
        let mut key = FIRST_BLOCK * Word::from(const { offset(BITS) });
        unroll!(for column in 0..4 {
            key ^= Word::from(self.round_keys[round].0[4 * row + column]) << (column * BLOCKS);
        });
        // Each bit fills its column.
        let lowest = key.rotate_right((lag(round, row) * BLOCKS) as u32) >> bit & FIRST_BLOCK;
        let mut above = lowest << BLOCKS;
        if cfg!(target_pointer_width = "16") {
            // Hidden, or LLVM makes the difference a call of the library's multiplication.
            above = core::hint::black_box(above);
        }
        above.wrapping_sub(lowest)
    }

    #[inline(always)]
    fn add_tweaks(self, mut planes: [Word; BITS], round: usize, row: usize) -> [Word; BITS] {
        if let Some(tweaks) = self.tweaks {
            for column in 0..4 {
                let cell = TWEAK_CELLS[round % PERIOD].0[cell_at(round, row, column)] % 16;
                unroll!(for bit in 0..BITS {
                    planes[bit] ^= Word::from(tweaks[usize::from(cell)][bit]) << (column * BLOCKS);
                });
            }
        }
        planes
    }

    #[inline(always)]
    fn order_barrier(self, plane: Word) -> Word {
        plane
    }
}

/// Where a cell of the first block lies before the bits are transposed: in which eight words, and
/// how far up. Two rows of 4-bit cells share their bytes.
#[inline(always)]
const fn place(bits: usize, cell: usize) -> (usize, usize) {
    let plane = cell / 4 * bits;
    (plane / 8, cell % 4 * BLOCKS + plane % 8)
}

/// Where a cell lies in its block: in which byte, and how far up.
#[inline(always)]
const fn source(bits: usize, cell: usize) -> (usize, usize) {
    (cell * bits / 8, 8 - bits - cell * bits % 8)
}

#[inline(never)]
fn pack<N: ArraySize, const BITS: usize>(blocks: &[Array<u8, N>]) -> Rows<Word, BITS> {
    let mut rows = [[0; BITS]; 4];
    let words = rows.as_flattened_mut().as_chunks_mut::<8>().0;
    for (i, block) in blocks.iter().enumerate().take(BLOCKS) {
        let mut parts = [0; 4];
        unroll_long!(for cell in 0..16 {
            let ((part, to), (byte, from)) = (place(BITS, cell), source(BITS, cell));
            parts[part] |= Word::from(block[byte] >> from & u8::MAX >> (8 - BITS)) << to;
        });
        for (words, part) in words.iter_mut().zip(parts) {
            words[i % 8] |= part << (i / 8 * 8);
        }
    }
    transpose_all(words);
    rows
}

#[inline(never)]
fn unpack<N: ArraySize, const BITS: usize>(
    rows: &mut Rows<Word, BITS>,
    blocks: &mut [Array<u8, N>],
) {
    let words = rows.as_flattened_mut().as_chunks_mut::<8>().0;
    transpose_all(words);
    for (i, block) in blocks.iter_mut().enumerate().take(BLOCKS) {
        let mut bytes = Array::<u8, N>::default();
        unroll_long!(for cell in 0..16 {
            let ((part, from), (byte, to)) = (place(BITS, cell), source(BITS, cell));
            let word = words[part][i % 8] >> (i / 8 * 8);
            bytes[byte] |= ((word >> from) as u8 & u8::MAX >> (8 - BITS)) << to;
        });
        *block = bytes;
    }
}

#[inline(never)]
fn transpose_all(words: &mut [[Word; 8]]) {
    for words in words {
        *words = transpose(*words, |byte| Word::from_ne_bytes([byte; _]));
    }
}
