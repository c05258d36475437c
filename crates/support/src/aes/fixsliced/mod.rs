//! AES rounds on a batch of blocks held as eight bit planes.
//!
//! *Fixslicing* (Adomnicai and Peyrin, TCHES 2021) leaves ShiftRows out. After round `n`, the cell
//! of row `r` and column `c` sits in column `c + n * r`. MixColumns looks for its cells there, and
//! each round key is stored that way.

mod sub_bytes;
mod vectors;
mod words;

pub use vectors::Vectors;
pub use words::Words;

use super::field::SBOX_CONSTANT;
use super::state::SHIFT_ROWS;
use bitlane_simd::registers::xor;
use bitlane_simd::{Aligned, Bits, Block, Direction, Encrypt, Isa, SMALL_CORE, planes, unroll};
use cipher::array::ArraySize;
use sub_bytes::{inv_sub_bytes, sub_bytes};

/// Plane `i` holds bit `i` of every cell of every block.
pub type Planes<S> = [<S as Slicing>::Plane; 8];

/// A way to lay out a batch in bit planes.
pub trait Slicing: Copy {
    /// The instruction set of the planes.
    type Isa: Isa<Narrow = Self::Isa>;
    /// One bit of every cell of a batch.
    type Plane: Bits;
    /// The blocks in a batch: at most eight.
    type BatchSize: ArraySize;
    /// The room that one stored round key takes.
    const KEY_BLOCKS: usize;

    /// The token of [`Self::Isa`].
    fn isa(self) -> Self::Isa;

    /// `byte` in every byte of a plane.
    fn repeat(self, byte: u8) -> Self::Plane;

    /// Up to a batch of blocks, as eight words whose 8x8 bit transposition is the planes.
    fn load(self, blocks: &[Block]) -> Planes<Self>;

    /// The inverse of [`Self::load`].
    fn store(self, words: Planes<Self>, blocks: &mut [Block]);

    /// Each cell takes the one `rows` further down and `columns` further right.
    fn rotate(self, plane: Self::Plane, rows: usize, columns: usize) -> Self::Plane;

    /// ShiftRows twice, which is its own inverse.
    fn shift_rows_twice(self, plane: Self::Plane) -> Self::Plane;

    /// Stores a key for every block of a batch.
    fn store_key(self, key: Block, stored: &mut [Aligned]);

    /// The planes of a stored key.
    fn load_key(self, stored: &[Aligned]) -> Planes<Self>;

    /// Up to a batch of blocks as planes. Missing blocks are zero.
    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Planes<Self> {
        transpose(self, self.load(blocks))
    }

    /// The inverse of [`Self::pack`].
    #[inline(always)]
    fn unpack(self, planes: Planes<Self>, blocks: &mut [Block]) {
        self.store(transpose(self, planes), blocks);
    }

    /// Stores a key in the layout of its round, with the S-box's constant added. Both directions use the
    /// same planes.
    #[inline(always)]
    fn store_round_key(self, round: usize, key: &Aligned, stored: &mut [Aligned]) {
        let isa = self.isa();
        let constant = isa.repeat(if round == 0 { 0 } else { SBOX_CONSTANT });
        let mut key = isa.splat(key) ^ constant;
        if Self::Isa::HAS_BYTE_SHUFFLE || !round.is_multiple_of(4) {
            key = isa.permute(key, &SHIFT_ROWS[3 * round % 4]);
        }
        self.store_key(isa.to_block(key), stored);
    }

    /// [`Self::store_round_key`] for each key.
    #[inline(always)]
    fn store_round_keys(self, plain: &[Aligned], keys: &mut [Aligned]) {
        let slots = keys.chunks_exact_mut(Self::KEY_BLOCKS);
        for (round, (key, stored)) in plain.iter().zip(slots).enumerate() {
            self.store_round_key(round, key, stored);
        }
    }

    /// The planes of what [`Self::store_round_keys`] stored.
    #[inline(always)]
    fn round_key(self, round: usize, keys: &[Aligned]) -> Planes<Self> {
        self.load_key(&keys[round * Self::KEY_BLOCKS..][..Self::KEY_BLOCKS])
    }
}

/// How a cipher built from AES rounds ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LastRound {
    /// As in AES.
    WithoutMixColumns,
    /// As in Deoxys-BC.
    Full,
}

/// Runs an even number of `rounds`, or undoes them, under the keys `round_key(0..=rounds)`.
#[inline(always)]
pub fn run_rounds<S: Slicing, D: Direction>(
    slicing: S,
    mut state: Planes<S>,
    rounds: usize,
    last_round: LastRound,
    round_key: impl Fn(usize) -> Planes<S>,
) -> Planes<S> {
    let last_mix = match last_round {
        LastRound::WithoutMixColumns => rounds - 1,
        LastRound::Full => rounds,
    };
    if D::DECRYPT {
        state = catch_up_shift_rows(slicing, state, rounds);
        for round in (1..rounds + 1).rev() {
            state = xor(state, round_key(round));
            if round <= last_mix {
                state = mix_in_layout::<S, D>(slicing, state, round);
            }
            state = inv_sub_bytes(state);
        }
        xor(state, round_key(0))
    } else {
        state = forwards(slicing, state, rounds, last_mix, round_key);
        catch_up_shift_rows(slicing, state, rounds)
    }
}

/// Runs `rounds` under the keys `round_key(0..=rounds)`, with MixColumns up to `last_mix`.
#[inline(always)]
fn forwards<S: Slicing>(
    slicing: S,
    mut state: Planes<S>,
    rounds: usize,
    last_mix: usize,
    round_key: impl Fn(usize) -> Planes<S>,
) -> Planes<S> {
    if SMALL_CORE {
        // The same steps. With the loop cut here, LLVM spills less on a Cortex-M.
        for round in 0..rounds {
            state = sub_bytes(xor(state, round_key(round)));
            if round < last_mix {
                state = mix_in_layout::<S, Encrypt>(slicing, state, round + 1);
            }
        }
        return xor(state, round_key(rounds));
    }
    state = xor(state, round_key(0));
    for round in 1..rounds + 1 {
        state = sub_bytes(state);
        if round <= last_mix {
            state = mix_in_layout::<S, Encrypt>(slicing, state, round);
        }
        state = xor(state, round_key(round));
    }
    state
}

/// The S-box on each byte of a word, for the key schedule.
#[inline(always)]
pub fn sub_word(word: u32) -> u32 {
    let mut planes = [0; 8];
    unroll!(for bit in 0..8 {
        planes[bit] = word >> bit;
    });
    let planes = sub_bytes(planes);
    let mut substituted = u32::from_ne_bytes([SBOX_CONSTANT; 4]);
    unroll!(for bit in 0..8 {
        substituted ^= (planes[bit] & 0x0101_0101) << bit;
    });
    substituted
}

/// In the layout of `round`, each cell takes the one `rows` further down its column.
#[inline(always)]
pub fn down_column<S: Slicing>(
    slicing: S,
    mut state: Planes<S>,
    rows: usize,
    round: usize,
) -> Planes<S> {
    unroll!(for bit in 0..8 {
        state[bit] = slicing.rotate(state[bit], rows, rows * round % 4);
    });
    state
}

/// A copy of MixColumns for each of the four layouts, so that every rotation is by a constant.
#[inline(always)]
fn mix_in_layout<S: Slicing, D: Direction>(
    slicing: S,
    state: Planes<S>,
    round: usize,
) -> Planes<S> {
    match round % 4 {
        // One copy for all layouts saves a microcontroller's flash, and most modes never decrypt.
        layout if D::DECRYPT && SMALL_CORE => mix_columns::<S, D>(slicing, state, layout),
        0 => mix_columns::<S, D>(slicing, state, 0),
        1 => mix_columns::<S, D>(slicing, state, 1),
        2 => mix_columns::<S, D>(slicing, state, 2),
        _ => mix_columns::<S, D>(slicing, state, 3),
    }
}

#[inline(always)]
fn mix_columns<S: Slicing, D: Direction>(slicing: S, mut x: Planes<S>, round: usize) -> Planes<S> {
    if D::DECRYPT {
        // The row (14, 11, 13, 9) is (5, 0, 4, 0) followed by (2, 3, 1, 1).
        x = xor(x, double(double(xor(x, down_column(slicing, x, 2, round)))));
    }
    let next = down_column(slicing, x, 1, round);
    let pairs = xor(x, next);
    xor(
        xor(double(pairs), next),
        down_column(slicing, pairs, 2, round),
    )
}

/// Multiplies every cell by x.
#[inline(always)]
fn double<B: Bits>([x0, x1, x2, x3, x4, x5, x6, x7]: [B; 8]) -> [B; 8] {
    [x7, x0 ^ x7, x1, x2 ^ x7, x3 ^ x7, x4, x5, x6]
}

/// Converts between the plain layout and the one after an even number of `rounds`.
#[inline(always)]
fn catch_up_shift_rows<S: Slicing>(slicing: S, mut state: Planes<S>, rounds: usize) -> Planes<S> {
    if rounds % 4 == 2 {
        unroll!(for bit in 0..8 {
            state[bit] = slicing.shift_rows_twice(state[bit]);
        });
    }
    state
}

#[inline(always)]
fn transpose<S: Slicing>(slicing: S, words: Planes<S>) -> Planes<S> {
    planes::transpose(
        words,
        #[inline(always)]
        |byte| slicing.repeat(byte),
    )
}
