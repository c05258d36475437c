//! Keys and tweaks as row planes in vectors. These tables last for one call.

use super::row_steps::cell_at;
use super::vector_planes::pack;
use crate::sub_cells::offset;
use crate::tweakey::{MAX_ROUNDS, PERIOD, TWEAK_CELLS};
use bitlane_simd::{Aligned, Bits, Block, SELECT_ZERO, Shuffle, outline, table, unroll};
use bitlane_support::secret::Secret;
use cipher::Array;

/// The tweaks of a batch.
pub trait TweakRows<V> {
    /// The planes to add to `row` 0 or 1. Whether there are any depends only on the round's parity.
    fn row(&self, round: usize, row: usize) -> Option<&[V; 8]>;
}

pub struct NoTweaks;

impl<V> TweakRows<V> for NoTweaks {
    #[inline(always)]
    fn row(&self, _: usize, _: usize) -> Option<&[V; 8]> {
        None
    }
}

/// Room for pairs of rounds. A power of two, so that a mask can stand in for a bounds check.
const PAIRS: usize = (MAX_ROUNDS / 2).next_power_of_two();

/// For each round, row and bit, the word that a plane of the key repeats.
#[derive(Default)]
pub struct KeyPlanes<const BITS: usize> {
    /// Four words to an entry, and so `BITS` entries for two rounds.
    words: Secret<[[Aligned; BITS]; PAIRS]>,
    rounds: usize,
}

/// In each round of a period, the orders that put row 0 and row 1 in every word.
static ROW_ORDERS: [[Aligned; 2]; PERIOD] = {
    let mut orders = [[Aligned::ZERO; 2]; PERIOD];
    let mut i = 0;
    while i < 2 * PERIOD {
        orders[i / 2][i % 2] = table!(|byte| cell_at(i / 2, i % 2, byte % 4));
        i += 1;
    }
    orders
};

impl<const BITS: usize> KeyPlanes<BITS> {
    /// Spreads `round_keys`, the S-box's offset, and a `tweak` that all blocks share.
    #[inline(always)]
    pub fn fill<I: Shuffle>(&mut self, isa: I, round_keys: &[Aligned], tweak: Option<&Block>) {
        const EACH_BIT: [Block; 4] =
            table!(for half in 0..4 => Array(table!(|i| 1 << (half % 2 * 4 + i / 4)).0));
        self.rounds = round_keys.len();
        let rounds = self.words.as_flattened_mut().chunks_exact_mut(BITS / 2);
        outline!(isa, {
            for (round, (key, words)) in round_keys.iter().zip(rounds).enumerate() {
                let mut cells = isa.splat(key) ^ isa.repeat(const { offset(BITS) });
                if let Some(tweak) = tweak {
                    cells ^= isa.shuffle_bytes(isa.load_block(tweak), &TWEAK_CELLS[round % PERIOD]);
                }
                unroll!(for row in 0..2 {
                    let repeated = isa.shuffle_bytes(cells, &ROW_ORDERS[round % PERIOD][row]);
                    let mut spread = <[Block; 4]>::default();
                    unroll!(for i in 0..(2_usize.div_ceil(I::BLOCKS)) {
                        let bits = isa.load(&EACH_BIT[i..]);
                        isa.store(isa.test_bits(repeated, bits), &mut spread[i..]);
                    });
                    unroll!(for i in 0..(BITS / 4) {
                        words[BITS / 4 * row + i].0 = spread[i].0;
                    });
                });
            }
        });
    }

    /// Half the number of rounds.
    #[inline(always)]
    pub fn pairs(&self) -> usize {
        self.rounds / 2
    }

    #[inline(always)]
    pub fn plane<I: Shuffle>(&self, isa: I, round: usize, row: usize, bit: usize) -> I::V {
        const REPEAT: [Aligned; 4] = [
            table!(|i| i % 4),
            table!(|i| 4 + i % 4),
            table!(|i| 8 + i % 4),
            table!(|i| 12 + i % 4),
        ];
        let words = &self.words[round / 2 % PAIRS][(round % 2 * 2 * BITS + row * BITS + bit) / 4];
        if const { cfg!(target_arch = "x86_64") && I::BLOCKS == 1 } {
            // SSSE3 has no load that repeats a word, but a shuffle that reads from memory.
            isa.permute(isa.splat(words), &REPEAT[bit % 4])
        } else {
            isa.repeat_word(u32::from_le_bytes(words.0.as_chunks().0[bit % 4]))
        }
    }
}

/// The tweaks of a batch, as each round of a period takes them.
pub type TweakPlanes<V> = [[[V; 8]; 2]; PERIOD];

/// Even rounds take the tweak's rows 0 and 1, and odd rounds its rows 2 and 3. For each round and
/// row of the state, these orders pick its cells from the one and from the other.
static PICKS: [[[Aligned; 2]; 2]; PERIOD] = {
    let mut picks = [[[Aligned::ZERO; 2]; 2]; PERIOD];
    let mut i = 0;
    while i < 4 * PERIOD {
        let (round, row, source) = (i / 4, i / 2 % 2, i % 2);
        picks[round][row][source] = table!(|byte| {
            let cell = TWEAK_CELLS[round].0[cell_at(round, row, byte % 4)] as usize;
            if cell / 4 % 2 == source {
                byte / 4 * 4 + cell % 4
            } else {
                SELECT_ZERO as usize
            }
        });
        i += 1;
    }
    picks
};

/// Slices up to a batch of `tweaks`.
#[inline(always)]
pub fn slice_tweaks<I: Shuffle>(isa: I, tweaks: &[Block], planes: &mut TweakPlanes<I::V>) {
    outline!(isa, {
        let mut rows = [[isa.zero(); 8]; 4];
        pack(isa, Array::slice_as_flattened(tweaks), &mut rows);
        for (round, (planes, picks)) in planes.iter_mut().zip(&PICKS).enumerate() {
            let [upper, lower] = &rows.as_chunks().0[round % 2];
            for (planes, [from_upper, from_lower]) in planes.iter_mut().zip(picks) {
                unroll!(for bit in 0..8 {
                    planes[bit] = isa.shuffle_bytes(upper[bit], from_upper)
                        | isa.shuffle_bytes(lower[bit], from_lower);
                });
            }
        }
    });
}

impl<V> TweakRows<V> for TweakPlanes<V> {
    #[inline(always)]
    fn row(&self, round: usize, row: usize) -> Option<&[V; 8]> {
        Some(&self[round % PERIOD][row])
    }
}

/// The last byte of each block's index, as a row with that one cell. There is a row for each column
/// that it can be in, and a row of zeros.
pub struct Counters<V>([[V; 8]; 5]);

/// Which of those rows 0 and 1 take in each odd round of a period. No other has the last cell.
static COUNTER_ROWS: Aligned = table!(|i| {
    let (round, row) = (i / 2 * 2 + 1, i % 2);
    let mut column = 0;
    while column < 4 && TWEAK_CELLS[round].0[cell_at(round, row, column)] != 15 {
        column += 1;
    }
    column
});

/// The words of each plane of the blocks' places in a batch, as [`pack`] lays them out in registers
/// of `width` blocks. Every column has them.
const fn place_words(width: usize) -> [[u32; 16]; 8] {
    let mut planes = [[0; 16]; 8];
    let mut i = 0;
    while i < 8 * 32 * width {
        let (place, bit) = (i / 8, i % 8);
        let (quarter, register, lane) = (place / width / 8, place / width % 8, place % width);
        planes[bit][4 * lane + quarter] |= ((place >> bit & 1) as u32 * 0x0101_0101) << register;
        i += 1;
    }
    planes
}

impl<V: Bits> Counters<V> {
    /// For the batch that starts at `first`, which its size divides.
    #[inline(always)]
    pub fn new<I: Shuffle<V = V>>(isa: I, first: u8) -> Self {
        let mut rows = [[isa.zero(); 8]; 5];
        let places = &const { place_words(I::BLOCKS) };
        let first = isa.value_barrier(isa.repeat(first));
        unroll!(for bit in 0..8 {
            let plane =
                isa.value_barrier(isa.load_words(&places[bit]) | isa.spread_bit(first, bit));
            unroll!(for column in 0..4 {
                rows[column][bit] = plane & isa.repeat_word(0xff << (8 * column));
            });
        });
        Self(rows)
    }
}

impl<V> TweakRows<V> for Counters<V> {
    #[inline(always)]
    fn row(&self, round: usize, row: usize) -> Option<&[V; 8]> {
        if round.is_multiple_of(2) {
            return None;
        }
        Some(&self.0[usize::from(COUNTER_ROWS.0[round % PERIOD - 1 + row]).min(4)])
    }
}
