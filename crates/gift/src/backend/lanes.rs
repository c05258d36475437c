//! Integers and vectors, seen as lanes of 32 bits.

use bitlane_simd::registers::{load, store};
use bitlane_simd::{Aligned, Bits, Block, Isa, Pair, Portable, Shuffle, ShuffleIsa};
use bitlane_simd::{by_word_bits, unroll};
use cipher::array::ArraySize;
use cipher::consts::{U1, U2, U4};
use cipher::typenum::Unsigned;

/// The most blocks of 16 bytes in a batch, unless it is [widened](super::form::Batch::widest).
pub const MAX_WIDTH: usize = match ShuffleIsa::MAX_BLOCKS {
    0 => <IntegerLanes as Lanes>::Count::USIZE,
    blocks => 8 * blocks,
};

/// A kind of word, an integer or a pair of vectors, that is divided into lanes of 32 bits.
pub trait Lanes: Copy {
    /// The instruction set whose features the methods need.
    type Isa: Isa;
    /// A value for each lane.
    type Word: Bits;
    /// How many lanes there are.
    type Count: ArraySize;
    /// Twice as many.
    type DoubleCount: ArraySize;

    /// The token of [`Self::Isa`].
    fn isa(self) -> Self::Isa;

    /// `value` in every lane.
    fn repeat(self, value: u32) -> Self::Word;

    /// Shifts each lane left by `count`, or right if that is negative. Bits may cross into the next
    /// lane, and the caller must mask them off.
    fn shift(self, word: Self::Word, count: i32) -> Self::Word;

    /// Loads `values[i]` into lane `i`.
    fn load_values(self, values: &[u32]) -> Self::Word;

    /// The four big-endian words of the first blocks, a block to a lane.
    fn load_blocks(self, blocks: &[Block]) -> [Self::Word; 4];

    /// The inverse of [`Self::load_blocks`].
    fn store_blocks(self, words: [Self::Word; 4], blocks: &mut [Block]);

    /// The lane in which [`Self::load_blocks`] puts block number `block`.
    #[inline(always)]
    fn lane_of(block: usize) -> usize {
        block
    }
}

/// Defines one lane or two. With one, the first and the last lane are the same. A loop over the
/// lanes would be inlined hundreds of times into the rounds, where LLVM takes seconds to remove it.
macro_rules! integer_lanes {
    ($(#[$doc:meta])* $name:ident($word:ty): $count:literal, $single:ty, $double:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Lanes for $name {
            type Isa = Portable;
            type Word = $word;
            type Count = $single;
            type DoubleCount = $double;

            #[inline(always)]
            fn isa(self) -> Portable {
                Portable
            }

            #[inline(always)]
            fn repeat(self, value: u32) -> $word {
                let low = <$word>::from(value);
                low | low << (32 * ($count - 1))
            }

            #[inline(always)]
            fn shift(self, word: $word, count: i32) -> $word {
                if count < 0 { word >> -count } else { word << count }
            }

            #[inline(always)]
            fn load_values(self, values: &[u32]) -> $word {
                <$word>::from(values[0]) | <$word>::from(values[$count - 1]) << (32 * ($count - 1))
            }

            #[inline(always)]
            fn load_blocks(self, blocks: &[Block]) -> [$word; 4] {
                let mut words = [0; 4];
                unroll!(for i in 0..4 {
                    let first = u32::from_be_bytes(blocks[0].0.as_chunks().0[i]);
                    let last = u32::from_be_bytes(blocks[$count - 1].0.as_chunks().0[i]);
                    words[i] = self.load_values(&[first, last]);
                });
                words
            }

            #[inline(always)]
            fn store_blocks(self, words: [$word; 4], blocks: &mut [Block]) {
                unroll!(for i in 0..4 {
                    let (first, last) = (words[i] as u32, (words[i] >> (32 * ($count - 1))) as u32);
                    blocks[0].0.as_chunks_mut().0[i] = first.to_be_bytes();
                    blocks[$count - 1].0.as_chunks_mut().0[i] = last.to_be_bytes();
                });
            }
        }
    };
}

integer_lanes! {
    /// A `u32`.
    OneLane(u32): 1, U1, U2
}
integer_lanes! {
    /// The halves of a `u64`.
    TwoLanes(u64): 2, U2, U4
}

/// The lanes of two `u64`. The core overlaps their rounds, unless LLVM puts both in one vector.
#[allow(dead_code, reason = "only for words of 64 bits")]
#[derive(Clone, Copy)]
pub struct FourLanes;

impl Lanes for FourLanes {
    type Isa = Portable;
    type Word = Pair<u64>;
    type Count = U4;
    type DoubleCount = cipher::consts::U8;

    #[inline(always)]
    fn isa(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn repeat(self, value: u32) -> Pair<u64> {
        Pair([TwoLanes.repeat(value); 2])
    }

    #[inline(always)]
    fn shift(self, Pair([a, b]): Pair<u64>, count: i32) -> Pair<u64> {
        Pair([TwoLanes.shift(a, count), TwoLanes.shift(b, count)])
    }

    #[inline(always)]
    fn load_values(self, values: &[u32]) -> Pair<u64> {
        Pair([
            TwoLanes.load_values(values),
            TwoLanes.load_values(&values[2..]),
        ])
    }

    #[inline(always)]
    fn load_blocks(self, blocks: &[Block]) -> [Pair<u64>; 4] {
        let [a, b, c, d] = TwoLanes.load_blocks(blocks);
        let [e, f, g, h] = TwoLanes.load_blocks(&blocks[2..]);
        [Pair([a, e]), Pair([b, f]), Pair([c, g]), Pair([d, h])]
    }

    #[inline(always)]
    fn store_blocks(self, words: [Pair<u64>; 4], blocks: &mut [Block]) {
        unroll!(for half in 0..2 {
            let [a, b, c, d] = words;
            TwoLanes.store_blocks(
                [a.0[half], b.0[half], c.0[half], d.0[half]],
                &mut blocks[2 * half..],
            );
        });
    }
}

by_word_bits! {
    64 =>
    /// The lanes of a batch in integers.
    pub type IntegerLanes = FourLanes;
    32 =>
    /// The lanes of a batch in integers.
    pub type IntegerLanes = OneLane;
}

/// The lanes of two vectors. With only one, most gates would wait for the gate before.
#[derive(Clone, Copy)]
pub struct VectorLanes<I>(pub I);

const SWAP_BYTES: Aligned = Aligned([3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12]);

impl<I: Shuffle> Lanes for VectorLanes<I> {
    type Isa = I;
    type Word = Pair<I::V>;
    type Count = I::EightRegisters;
    type DoubleCount = I::SixteenRegisters;

    #[inline(always)]
    fn isa(self) -> I {
        self.0
    }

    #[inline(always)]
    fn repeat(self, value: u32) -> Pair<I::V> {
        Pair([self.0.repeat_word(value); 2])
    }

    #[inline(always)]
    fn shift(self, Pair([a, b]): Pair<I::V>, count: i32) -> Pair<I::V> {
        Pair([self.0.shift_words(a, count), self.0.shift_words(b, count)])
    }

    #[inline(always)]
    fn load_values(self, values: &[u32]) -> Pair<I::V> {
        let (first, second) = values.split_at(4 * I::BLOCKS);
        Pair([self.0.load_words(first), self.0.load_words(second)])
    }

    #[inline(always)]
    fn load_blocks(self, blocks: &[Block]) -> [Pair<I::V>; 4] {
        let isa = self.0;
        let mut words = [self.repeat(0); 4];
        unroll!(for half in 0..2 {
            let columns = isa.transpose_words(load(isa, &blocks[4 * I::BLOCKS * half..]));
            unroll!(for i in 0..4 {
                words[i].0[half] = isa.permute(columns[i], &SWAP_BYTES);
            });
        });
        words
    }

    #[inline(always)]
    fn store_blocks(self, words: [Pair<I::V>; 4], blocks: &mut [Block]) {
        let isa = self.0;
        unroll!(for half in 0..2 {
            let mut columns = [isa.zero(); 4];
            unroll!(for i in 0..4 {
                columns[i] = isa.permute(words[i].0[half], &SWAP_BYTES);
            });
            store(
                isa,
                isa.transpose_words(columns),
                &mut blocks[4 * I::BLOCKS * half..],
            );
        });
    }

    #[inline(always)]
    fn lane_of(block: usize) -> usize {
        let (register, part) = (block / I::BLOCKS, block % I::BLOCKS);
        4 * (register / 4 * I::BLOCKS + part) + register % 4
    }
}
