//! Planes in integers: four blocks in `u64`, two in `u32`, or one in `u16`.
//!
//! From the top, a plane's bit index is made of the row, the column and the block.

use super::{Planes, Slicing};
use bitlane_simd::multiplier::Multiplier;
use bitlane_simd::planes::swap_move;
use bitlane_simd::{Aligned, Block, Portable, leaves, target::WORD_BITS, unroll};
use cipher::typenum::Unsigned;
use width::{BatchSize, WORDS_PER_BLOCK, Word, gather_rows, scatter_rows};

bitlane_simd::by_word_bits! {
    64 => mod width {
        use super::swap_move;

        pub type Word = u64;
        pub type BatchSize = cipher::consts::U4;
        pub const WORDS_PER_BLOCK: usize = 2;

        /// From two columns a word to the even and the odd columns, each in order of rows.
        #[inline(always)]
        pub fn gather_rows([a, b]: [Word; 2]) -> [Word; 2] {
            let (a, b) = swap_move(a, b, 8, 0x00ff_00ff_00ff_00ff);
            let (a, b) = swap_move(a, b, 16, 0x0000_ffff_0000_ffff);
            swap_move(a, b, 32, 0x0000_0000_ffff_ffff).into()
        }

        #[inline(always)]
        pub fn scatter_rows([a, b]: [Word; 2]) -> [Word; 2] {
            let (a, b) = swap_move(a, b, 32, 0x0000_0000_ffff_ffff);
            let (a, b) = swap_move(a, b, 16, 0x0000_ffff_0000_ffff);
            swap_move(a, b, 8, 0x00ff_00ff_00ff_00ff).into()
        }
    }
    32 => mod width {
        pub type Word = u32;
        pub type BatchSize = cipher::consts::U2;
        pub const WORDS_PER_BLOCK: usize = 4;

        // A word is one column, and so already in order of rows.
        pub use core::convert::{identity as gather_rows, identity as scatter_rows};
    }
    16 => mod width {
        use bitlane_simd::unroll;

        pub type Word = u16;
        pub type BatchSize = cipher::consts::U1;
        pub const WORDS_PER_BLOCK: usize = 8;

        /// From half a column a word to rows 0 and 2 of each column, and then rows 1 and 3 of each.
        #[inline(always)]
        pub fn gather_rows(halves: [Word; 8]) -> [Word; 8] {
            let mut words = [0; 8];
            unroll!(for column in 0..4 {
                [words[column], words[column + 4]] = zip(halves[2 * column], halves[2 * column + 1]);
            });
            words
        }

        #[inline(always)]
        pub fn scatter_rows(words: [Word; 8]) -> [Word; 8] {
            let mut halves = [0; 8];
            unroll!(for column in 0..4 {
                [halves[2 * column], halves[2 * column + 1]] = zip(words[column], words[column + 4]);
            });
            halves
        }

        /// The low bytes of both words, and their high bytes.
        #[inline(always)]
        fn zip(a: Word, b: Word) -> [Word; 2] {
            [a & 0x00ff | b << 8, a >> 8 | b & 0xff00]
        }
    }
}

const BLOCKS: usize = BatchSize::USIZE;
const WORD_BYTES: usize = size_of::<Word>();
const COLUMN_BITS: u32 = BLOCKS as u32;
const ROW_BITS: u32 = 4 * COLUMN_BITS;

/// Whether each word of a stored key holds two planes, one in the bits of each block. A key is the same for
/// both blocks, so that halves its size, at the price of a SWAPMOVE. The routine in assembly takes this form.
const PAIRS_KEY_PLANES: bool = BLOCKS == 2 && leaves::aes::ENCRYPT.is_some();
const KEY_BLOCKS: usize = if PAIRS_KEY_PLANES { 1 } else { BLOCKS };

/// The slicing that every target has.
#[derive(Clone, Copy)]
pub struct Words;

/// The first `columns` columns of every row.
#[inline(always)]
const fn first_columns(columns: u32) -> Word {
    let lowest_bit_of_each_row = Word::MAX / ((1 << ROW_BITS) - 1);
    lowest_bit_of_each_row * ((1 << (columns * COLUMN_BITS)) - 1)
}

#[inline(always)]
fn read_word(block: &[u8; 16], i: usize) -> Word {
    Word::from_le_bytes(block.as_chunks::<WORD_BYTES>().0[i])
}

#[inline(always)]
fn write_word(block: &mut [u8; 16], i: usize, word: Word) {
    block.as_chunks_mut::<WORD_BYTES>().0[i] = word.to_le_bytes();
}

impl Slicing for Words {
    type Isa = Portable;
    type Plane = Word;
    type BatchSize = BatchSize;
    const KEY_BLOCKS: usize = KEY_BLOCKS;

    #[inline(always)]
    fn isa(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn repeat(self, byte: u8) -> Word {
        Word::from_ne_bytes([byte; WORD_BYTES])
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> Planes<Self> {
        let mut words = [0; 8];
        unroll!(for b in 0..BLOCKS {
            if let Some(block) = blocks.get(b) {
                let mut parts = [0; WORDS_PER_BLOCK];
                unroll!(for i in 0..WORDS_PER_BLOCK {
                    parts[i] = read_word(&block.0, i);
                });
                let parts = gather_rows(parts);
                unroll!(for i in 0..WORDS_PER_BLOCK {
                    words[i * BLOCKS + b] = parts[i];
                });
            }
        });
        words
    }

    #[inline(always)]
    fn store(self, words: Planes<Self>, blocks: &mut [Block]) {
        unroll!(for b in 0..BLOCKS {
            if let Some(block) = blocks.get_mut(b) {
                let mut parts = [0; WORDS_PER_BLOCK];
                unroll!(for i in 0..WORDS_PER_BLOCK {
                    parts[i] = words[i * BLOCKS + b];
                });
                let parts = scatter_rows(parts);
                unroll!(for i in 0..WORDS_PER_BLOCK {
                    write_word(&mut block.0, i, parts[i]);
                });
            }
        });
    }

    #[inline(always)]
    fn rotate(self, plane: Word, rows: usize, columns: usize) -> Word {
        let distance = rows as u32 * ROW_BITS + columns as u32 * COLUMN_BITS;
        // The last columns wrap around within their row, so they come from one row less far.
        let unwrapped = first_columns(4 - columns as u32);
        plane.rotate_right(distance) & unwrapped
            | plane.rotate_right(distance + 3 * ROW_BITS) & !unwrapped
    }

    #[inline(always)]
    fn shift_rows_twice(self, plane: Word) -> Word {
        const ROW: Word = (1 << ROW_BITS) - 1;
        const ODD_ROWS: Word = ROW << ROW_BITS | ROW << (3 * ROW_BITS);
        let no_multiplier = matches!(Multiplier::FOR_SECRETS, Multiplier::Absent);
        if WORD_BITS <= 16 || WORD_BITS == 32 && no_multiplier {
            // LLVM would turn the form below into a multiplication, whose time on such cores depends on
            // its operands.
            return plane & !ODD_ROWS | self.rotate(plane, 0, 2) & ODD_ROWS;
        }
        const LEFT_OF_ODD_ROWS: Word = first_columns(2) & ODD_ROWS;
        let difference = (plane ^ plane >> (2 * COLUMN_BITS)) & LEFT_OF_ODD_ROWS;
        plane ^ difference ^ difference << (2 * COLUMN_BITS)
    }

    #[inline(always)]
    fn store_key(self, key: Block, stored: &mut [Aligned]) {
        let planes = self.pack(&[key; BLOCKS]);
        if const { PAIRS_KEY_PLANES } {
            unroll!(for i in 0..4 {
                let (pair, _) = swap_move(planes[2 * i], planes[2 * i + 1], 1, self.repeat(0x55));
                write_word(&mut stored[0].0, i, pair);
            });
            return;
        }
        unroll!(for bit in 0..8 {
            let block = &mut stored[bit / WORDS_PER_BLOCK].0;
            write_word(block, bit % WORDS_PER_BLOCK, planes[bit]);
        });
    }

    #[inline(always)]
    fn load_key(self, stored: &[Aligned]) -> Planes<Self> {
        let mut planes = [0; 8];
        if const { PAIRS_KEY_PLANES } {
            unroll!(for i in 0..4 {
                let pair = read_word(&stored[0].0, i);
                (planes[2 * i], planes[2 * i + 1]) = swap_move(pair, pair, 1, self.repeat(0x55));
            });
            return planes;
        }
        unroll!(for bit in 0..8 {
            planes[bit] = read_word(&stored[bit / WORDS_PER_BLOCK].0, bit % WORDS_PER_BLOCK);
        });
        planes
    }

    #[inline(always)]
    fn round_key(self, round: usize, keys: &[Aligned]) -> Planes<Self> {
        self.load_key(&keys.as_chunks::<KEY_BLOCKS>().0[round])
    }
}
