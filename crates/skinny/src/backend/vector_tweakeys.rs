//! Keys and tweaks as row planes in vectors. These tables last for one call.

use super::row_steps::{Round, cell_at};
use super::vector_packing::pack;
use crate::sub_cells::offset;
use crate::tweakey::{MAX_ROUNDS, PERIOD, TWEAK_CELLS};
use bitlane_simd::target::BASELINE_HAS_BROADCAST_LOAD;
use bitlane_simd::{Aligned, Bits, Block, SELECT_ZERO, Shuffle, enter, outline, table, unroll};
use cipher::Array;

/// The tweaks of a batch.
pub trait TweakRows<V> {
    /// The planes to add to `row` 0 or 1, if any.
    fn row(&self, round: Round, row: usize) -> Option<&[V; 8]>;
}

/// Room for pairs of rounds. A power of two, so that a mask can stand in for a bounds check.
const PAIRS: usize = (MAX_ROUNDS / 2).next_power_of_two();

/// The round keys as planes. All blocks have the same key, so a plane repeats one 32-bit word, with
/// `00` or `ff` for each column. Only that word is stored, for each round, row and bit.
pub struct KeyPlanes<const BITS: usize> {
    /// Four words to an entry, and so `BITS` entries for two rounds.
    words: [[Aligned; BITS]; PAIRS],
    /// Half the number of rounds.
    pub pairs: usize,
}

/// For each round of a period, the shuffles that copy row 0 and row 1 of a key into every word, with
/// the lag that the state has in that round.
static ROW_ORDERS: [[Aligned; 2]; PERIOD] = table!(for round in 0..PERIOD =>
    table!(for row in 0..2 => table!(|byte| cell_at(round, row, byte % 4))));

impl<const BITS: usize> KeyPlanes<BITS> {
    /// Keep it in the frame of an `outline!`, which wipes it.
    #[inline(always)]
    pub fn blank() -> Self {
        let words = [[Aligned::ZERO; BITS]; PAIRS];
        Self { words, pairs: 0 }
    }

    /// Stores the XOR of `round_keys`, the S-box's offset, and a `tweak` that all blocks share.
    #[inline(always)]
    pub fn fill<I: Shuffle>(&mut self, isa: I, round_keys: &[Aligned], tweak: Option<&Block>) {
        // Word `i` has bit `i % 8` in each of its bytes.
        const EACH_BIT: [Block; 4] =
            table!(for half in 0..4 => Array(table!(|i| 1 << (half % 2 * 4 + i / 4)).0));
        self.pairs = round_keys.len() / 2;
        let rounds = self.words.as_flattened_mut().chunks_exact_mut(BITS / 2);
        outline!(isa, {
            for (round, (key, words)) in round_keys.iter().zip(rounds).enumerate() {
                let mut cells = isa.splat(key) ^ isa.repeat(const { offset(BITS) });
                if let Some(tweak) = tweak {
                    cells ^= isa.shuffle_bytes(isa.load_block(tweak), &TWEAK_CELLS[round % PERIOD]);
                }
                unroll!(for row in 0..2 {
                    let repeated = isa.shuffle_bytes(cells, &ROW_ORDERS[round % PERIOD][row]);
                    // Eight bits take two blocks: two registers, or one if it is wide enough.
                    let mut spread = <[Block; 4]>::default();
                    unroll!(for i in 0..2 {
                        if i.is_multiple_of(I::BLOCKS) {
                            let bits = isa.load(&EACH_BIT[i..]);
                            isa.store(isa.test_bits(repeated, bits), &mut spread[i..]);
                        }
                    });
                    unroll!(for i in 0..2 {
                        if i < BITS / 4 {
                            words[BITS / 4 * row + i].0 = spread[i].0;
                        }
                    });
                });
            }
        });
    }

    /// The words of `row` 0 or 1, and whatever follows them.
    #[inline(always)]
    pub fn row(&self, round: Round, row: usize) -> &[Aligned] {
        &self.words[round.pair % PAIRS][(2 * round.parity + row) * BITS / 4..]
    }
}

/// Adds plane number `bit` of a [`KeyPlanes::row`].
#[inline(always)]
pub fn add_key<I: Shuffle>(isa: I, plane: I::V, row: &[Aligned], bit: usize) -> I::V {
    const REPEAT: [Aligned; 4] = table!(for word in 0..4 => table!(|i| 4 * word + i % 4));
    let words = &row[bit / 4];
    if const { !BASELINE_HAS_BROADCAST_LOAD && I::BLOCKS == 1 } {
        // SSSE3 has no load that repeats a word, but LLVM makes this one shuffle that reads from memory.
        let order = &REPEAT[bit % 4];
        enter!(isa, plane ^ isa.permute(isa.splat(words), order))
    } else {
        let word = &words.0.as_chunks().0[bit % 4];
        enter!(isa, plane ^ isa.repeat_word(u32::from_le_bytes(*word)))
    }
}

/// A tweak for each block of a batch: the planes for rows 0 and 1, in each round of a period.
pub type TweakPlanes<V> = [[[V; 8]; 2]; PERIOD];

/// Even rounds add cells from the tweak's rows 0 and 1, and odd rounds from its rows 2 and 3. For each
/// round and each row of the state, one shuffle picks the cells from the upper of those two rows, and
/// another from the lower.
static PICKS: [[[Aligned; 2]; 2]; PERIOD] = table!(for round in 0..PERIOD =>
    table!(for row in 0..2 => [pick(round, row, 0), pick(round, row, 1)]));

const fn pick(round: usize, row: usize, source: usize) -> Aligned {
    table!(|byte| {
        let cell = TWEAK_CELLS[round].0[cell_at(round, row, byte % 4)] as usize;
        if cell / 4 % 2 == source {
            byte / 4 * 4 + cell % 4
        } else {
            SELECT_ZERO as usize
        }
    })
}

/// Turns up to a batch of `tweaks` into planes.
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
    fn row(&self, round: Round, row: usize) -> Option<&[V; 8]> {
        Some(&self[round.number() % PERIOD][row])
    }
}

/// Counting tweaks: the low byte of each block's index, which is XORed into cell 15 of the tweak.
///
/// That cell reaches the state in any column. So there are four rows of planes, each with the byte in
/// one column and zeros elsewhere.
pub struct Counters<V>([[V; 8]; 4]);

/// For each round of a period, the column in which the state's rows 0 and 1 get cell 15, or else 4.
static COUNTER_COLUMNS: [[u8; 2]; PERIOD] = table!(for round in 0..PERIOD => table!(for row in 0..2 => {
    let mut column = 0;
    while column < 4 && TWEAK_CELLS[round].0[cell_at(round, row, column)] != 15 {
        column += 1;
    }
    column as u8
}));

/// The planes that [`pack`] would make of a row in which every cell is its block's index in the batch,
/// as the words of a register of `width` blocks.
const fn index_words(width: usize) -> [[u32; 16]; 8] {
    let mut planes = [[0; 16]; 8];
    let mut i = 0;
    while i < 8 * 32 * width {
        let (index, bit) = (i / 8, i % 8);
        let (quarter, register, lane) = (index / width / 8, index / width % 8, index % width);
        planes[bit][4 * lane + quarter] |= ((index >> bit & 1) as u32 * 0x0101_0101) << register;
        i += 1;
    }
    planes
}

impl<V: Bits> Counters<V> {
    /// For the batch that starts at block `first`, which is a multiple of its size.
    #[inline(always)]
    pub fn new<I: Shuffle<V = V>>(isa: I, first: u8) -> Self {
        let mut rows = [[isa.zero(); 8]; 4];
        let indices = &const { index_words(I::BLOCKS) };
        let first = isa.value_barrier(isa.repeat(first));
        unroll!(for bit in 0..8 {
            let plane =
                isa.value_barrier(isa.load_words(&indices[bit]) | isa.spread_bit(first, bit));
            unroll!(for column in 0..4 {
                rows[column][bit] = plane & isa.repeat_word(0xff << (8 * column));
            });
        });
        Self(rows)
    }
}

/// Counting tweaks or none. That is a run-time value, so that one copy of the rounds serves both.
impl<V> TweakRows<V> for Option<&Counters<V>> {
    #[inline(always)]
    fn row(&self, round: Round, row: usize) -> Option<&[V; 8]> {
        // Even rounds do not use cell 15.
        let Counters(columns) = self.filter(|_| round.parity == 1)?;
        columns.get(usize::from(COUNTER_COLUMNS[round.number() % PERIOD][row]))
    }
}
