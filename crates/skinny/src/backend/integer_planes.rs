//! Row planes in integers. Each quarter of a word is a column, with a bit for each block.

use super::blocks::Blocks;
use super::row_planes;
use super::row_steps::{Round, Rows, Slicing, cell_at, constant_column, lag};
use crate::sub_cells::{offset, substitute};
use crate::tweakey::{PERIOD, TWEAK_CELLS, Tweakey};
use bitlane_simd::planes::transpose;
use bitlane_simd::target::WORD_BITS;
use bitlane_simd::{Aligned, Block, Direction, Isa, Portable, unroll, unroll_long};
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

/// The blocks in a batch.
const BLOCKS: usize = Column::BITS as usize;

/// The lowest bit of each column, which belongs to the first block.
const FIRST_BLOCK: Word = Word::MAX / Column::MAX as Word;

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
    /// Each cell, in the low bits of its column.
    type RowKey = Word;
    const STAGGERED: bool = false;

    #[inline(always)]
    fn isa(self) -> impl Isa {
        Portable
    }

    #[inline(always)]
    fn ones(self) -> Word {
        Word::MAX
    }

    #[inline(always)]
    fn constant(self, round: Round) -> Word {
        Word::from(Column::MAX) << (constant_column(round.number()) * BLOCKS)
    }

    #[inline(always)]
    fn substitute<D: Direction, const COMPLEMENTED: bool>(
        self,
        planes: [Word; BITS],
    ) -> [Word; BITS] {
        substitute::<D, _, BITS>(planes, COMPLEMENTED, |plane| plane)
    }

    #[inline(always)]
    fn rotate(self, plane: Word, count: usize) -> Word {
        plane.rotate_left((count * BLOCKS) as u32)
    }

    #[inline(always)]
    fn row_key(self, round: Round, row: usize) -> Word {
        let round = round.number();
        let mut key = FIRST_BLOCK * Word::from(const { offset(BITS) });
        unroll!(for column in 0..4 {
            key ^= Word::from(self.round_keys[round].0[4 * row + column]) << (column * BLOCKS);
        });
        key.rotate_right((lag(round, row) * BLOCKS) as u32)
    }

    #[inline(always)]
    fn add_key(self, plane: Word, key: Word, bit: usize) -> Word {
        // For a bit `b` at the bottom of a column, `(b << BLOCKS) - b` fills the column with it.
        let lowest = key >> bit & FIRST_BLOCK;
        let mut above = lowest << BLOCKS;
        if const { WORD_BITS <= 16 } {
            // Otherwise LLVM makes the difference a multiplication, which on such a core is a call.
            above = core::hint::black_box(above);
        }
        plane ^ above.wrapping_sub(lowest)
    }

    #[inline(always)]
    fn add_tweaks(self, planes: &mut [Word; BITS], round: Round, row: usize) {
        if const { BITS == 8 }
            && let Some(tweaks) = self.tweaks
        {
            let round = round.number();
            for column in 0..4 {
                let cell = TWEAK_CELLS[round % PERIOD].0[cell_at(round, row, column)] % 16;
                unroll!(for bit in 0..BITS {
                    planes[bit] ^= Word::from(tweaks[usize::from(cell)][bit]) << (column * BLOCKS);
                });
            }
        }
    }

    #[inline(always)]
    fn barrier(self, plane: Word) -> Word {
        plane
    }
}

/// Where a cell of the first block lies before the bits are transposed: in which group of eight words,
/// and at which bit. Two rows of 4-bit cells share their bytes.
#[inline(always)]
const fn place(bits: usize, cell: usize) -> (usize, usize) {
    let plane = cell / 4 * bits;
    (plane / 8, cell % 4 * BLOCKS + plane % 8)
}

/// Where a cell lies in its block: in which byte, and at which bit.
#[inline(always)]
const fn source(bits: usize, cell: usize) -> (usize, usize) {
    (cell * bits / 8, 8 - bits - cell * bits % 8)
}

/// Turns up to a batch of `blocks` into row planes. Zeros stand in for missing blocks.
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

/// The inverse of [`pack`], for as many blocks as there are.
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
