//! Keys and tweaks as row planes in vectors. These tables last for one call.

use super::vector_planes::{MAX_BATCH, ROTATE, pack};
use crate::cells::{NOTHING, table};
use crate::sub_cells::offset;
use crate::tweakey::{MAX_ROUNDS, PERIOD, TWEAK_CELLS};
use bitlane_simd::{Aligned, Bits, Block, Isa, Shuffle, outline, unroll};
use bitlane_support::secret::Secret;
use cipher::Array;

/// The planes to add to rows 0 and 1 in each round of a period, where any are not zero.
pub type Schedule<'a, V> = [[Option<&'a [V; 8]>; 2]; PERIOD];

/// For each round, row and bit, the word that a plane of the key repeats.
#[derive(Default)]
pub struct KeyPlanes<const BITS: usize> {
    words: Secret<[[[[u8; 4]; BITS]; 2]; MAX_ROUNDS]>,
    rounds: usize,
}

impl<const BITS: usize> KeyPlanes<BITS> {
    /// Spreads `round_keys`, the S-box's offset, and a `tweak` that all blocks share.
    #[inline(always)]
    pub fn fill<I: Shuffle>(&mut self, isa: I, round_keys: &[Aligned], tweak: Option<&Block>) {
        const ROWS: [Aligned; 2] = [table!(|byte| byte % 4), table!(|byte| 4 + byte % 4)];
        const NIBBLES: [Aligned; 2] = [table!(|i| 1 << (i / 4)), table!(|i| 16 << (i / 4))];
        self.rounds = round_keys.len();
        let words = &mut *self.words;
        outline!(isa, {
            let isa = isa.single();
            for (round, (key, words)) in round_keys.iter().zip(words).enumerate() {
                let mut cells = isa.splat(key) ^ isa.repeat(const { offset(BITS) });
                if let Some(tweak) = tweak {
                    cells ^= isa.permute_once(isa.load_block(tweak), &TWEAK_CELLS[round % PERIOD]);
                }
                unroll!(for row in 0..2 {
                    let repeated = isa.permute(cells, &ROWS[row]);
                    let nibbles = words[row].as_flattened_mut().as_chunks_mut().0;
                    unroll!(for i in 0..(BITS / 4) {
                        let spread = isa.test_bits(repeated, isa.splat(&NIBBLES[i]));
                        nibbles[i] = isa.to_block(spread).0;
                    });
                });
            }
        });
    }

    #[inline(always)]
    pub fn rounds(&self) -> usize {
        self.rounds.min(MAX_ROUNDS)
    }

    #[inline(always)]
    pub fn plane<I: Shuffle>(&self, isa: I, round: usize, row: usize, bit: usize) -> I::V {
        isa.repeat_word(u32::from_le_bytes(self.words[round][row][bit]))
    }
}

/// The tweaks of a batch, as each round of a period takes them.
pub struct TweakPlanes<V>([[[V; 8]; 2]; PERIOD]);

/// Even rounds take the tweak's rows 0 and 1, and odd rounds its rows 2 and 3. For each round and
/// row of the state, these orders pick its cells from the one and from the other.
static PICKS: [[[Aligned; 2]; 2]; PERIOD] = {
    let mut picks = [[[Aligned::ZERO; 2]; 2]; PERIOD];
    let mut i = 0;
    while i < 4 * PERIOD {
        let (round, row, source) = (i / 4, i / 2 % 2, i % 2);
        picks[round][row][source] = table!(|byte| {
            let cell = TWEAK_CELLS[round].0[4 * row + byte % 4] as usize;
            if cell / 4 % 2 == source {
                byte / 4 * 4 + cell % 4
            } else {
                NOTHING
            }
        });
        i += 1;
    }
    picks
};

impl<V: Bits> TweakPlanes<V> {
    #[inline(always)]
    pub fn new(isa: impl Isa<V = V>) -> Self {
        Self([[[isa.zero(); 8]; 2]; PERIOD])
    }

    /// Slices up to a batch of `tweaks`.
    #[inline(always)]
    pub fn fill(&mut self, isa: impl Shuffle<V = V>, tweaks: &[Block]) {
        outline!(isa, {
            let mut rows = [[isa.zero(); 8]; 4];
            pack(isa, Array::slice_as_flattened(tweaks), &mut rows);
            for (round, (planes, picks)) in self.0.iter_mut().zip(&PICKS).enumerate() {
                let [upper, lower] = &rows.as_chunks().0[round % 2];
                for (planes, [from_upper, from_lower]) in planes.iter_mut().zip(picks) {
                    unroll!(for bit in 0..8 {
                        planes[bit] = isa.permute_once(upper[bit], from_upper)
                            | isa.permute_once(lower[bit], from_lower);
                    });
                }
            }
        });
    }

    #[inline(always)]
    pub fn schedule(&self) -> Schedule<'_, V> {
        let mut schedule = [[None; 2]; PERIOD];
        for (entry, [first, second]) in schedule.iter_mut().zip(&self.0) {
            *entry = [Some(first), Some(second)];
        }
        schedule
    }
}

/// Each block's place in its batch, as a single cell in each of the four columns.
pub struct Counters<V>([[V; 8]; 4]);

/// Where the tweak's last cell, which holds the counter, goes in each odd round of a period.
const COUNTER_CELLS: [usize; PERIOD / 2] = {
    let mut cells = [0; PERIOD / 2];
    let mut i = 0;
    while i < PERIOD / 2 {
        while TWEAK_CELLS[2 * i + 1].0[cells[i]] != 15 {
            cells[i] += 1;
        }
        i += 1;
    }
    cells
};

/// The integers from zero, as big-endian blocks.
static INTEGERS: [[u8; 16]; MAX_BATCH] = {
    let mut blocks = [[0; 16]; MAX_BATCH];
    let mut i = 0;
    while i != MAX_BATCH {
        blocks[i][15] = i as u8;
        i += 1;
    }
    blocks
};

impl<V: Bits> Counters<V> {
    #[inline(always)]
    pub fn new(isa: impl Shuffle<V = V>) -> Self {
        let mut rows = [[isa.zero(); 8]; 4];
        pack(isa, INTEGERS.as_flattened(), &mut rows);
        // The last row has the counter in its last column, and the others are free.
        for column in 0..3 {
            unroll!(for bit in 0..8 {
                rows[column][bit] = isa.permute_once(rows[3][bit], &ROTATE[column + 1]);
            });
        }
        Self(rows)
    }

    #[inline(always)]
    pub fn schedule(&self) -> Schedule<'_, V> {
        let mut schedule = [[None; 2]; PERIOD];
        for (i, cell) in COUNTER_CELLS.into_iter().enumerate() {
            schedule[2 * i + 1][cell / 4] = Some(&self.0[cell % 4]);
        }
        schedule
    }
}
