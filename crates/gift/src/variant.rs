//! What differs between the three ciphers.
//!
//! Every method works on 16 bytes as four *slices* of 32 *positions*; the bits at one position are
//! a *cell*. GIFT-64 fills them with two blocks, one at the even positions and one at the odd.

use bitlane_simd::{Aligned, Direction, HAS_VECTORS, unroll};
use bitlane_support::secret::Zero;
use cipher::array::ArraySize;
use cipher::consts::{U8, U16};
use core::marker::PhantomData;

/// What a round adds to its two keyed slices.
pub type RoundKey = [u32; 2];

/// GIFT-64 or GIFT-128, whatever the order of a block's bits.
pub trait Size: Copy {
    /// The cells in a block.
    const CELLS: usize;
    /// The number of rounds, a multiple of `PHASES`.
    const ROUNDS: usize;
    /// The rounds after which the cells are back in their plain order.
    const PHASES: usize;
    /// The first of the two neighbouring slices that take the round key.
    const KEYED: usize;
    /// Whether 16 bytes are two blocks.
    const TWINS: bool = Self::CELLS == 16;

    /// The bytes in a block.
    type BlockSize: ArraySize;
    /// How many blocks fill `Single` times 16 bytes: `Single`, or for GIFT-64 `Double`, which must
    /// be twice `Single`.
    type Blocks<Single: ArraySize, Double: ArraySize>: ArraySize;
    /// Room for the round keys.
    type KeyWords: Zero + AsRef<[RoundKey]> + AsMut<[RoundKey]>;
    /// Room for the round keys with a byte for each bit, in builds that have vectors.
    type KeyBytes: Zero + AsRef<[Aligned]> + AsMut<[Aligned]>;
}

const fn if_vectors(count: usize) -> usize {
    if HAS_VECTORS { count } else { 0 }
}

/// The size of GIFT-64.
#[derive(Clone, Copy)]
pub enum Bits64 {}

impl Size for Bits64 {
    const CELLS: usize = 16;
    const ROUNDS: usize = 28;
    const PHASES: usize = 4;
    const KEYED: usize = 0;

    type BlockSize = U8;
    type Blocks<Single: ArraySize, Double: ArraySize> = Double;
    type KeyWords = [RoundKey; Self::ROUNDS];
    type KeyBytes = [Aligned; if_vectors(2 * Self::ROUNDS)];
}

/// The size of GIFT-128 and GIFTb-128.
#[derive(Clone, Copy)]
pub enum Bits128 {}

impl Size for Bits128 {
    const CELLS: usize = 32;
    const ROUNDS: usize = 40;
    const PHASES: usize = 5;
    const KEYED: usize = 1;

    type BlockSize = U16;
    type Blocks<Single: ArraySize, Double: ArraySize> = Single;
    type KeyWords = [RoundKey; Self::ROUNDS];
    type KeyBytes = [Aligned; if_vectors(4 * Self::ROUNDS)];
}

/// One of the three ciphers.
pub trait Variant: Copy {
    /// GIFT-64 or GIFT-128, whose rounds it uses.
    type Size: Size;
    /// Whether a block is four big-endian slices, rather than one big-endian row of cells.
    const SLICED: bool;
}

/// GIFT-64 or GIFT-128: each nibble of a block is a cell.
#[derive(Clone, Copy)]
pub struct Nibbles<S>(PhantomData<S>);

impl<S: Size> Variant for Nibbles<S> {
    type Size = S;
    const SLICED: bool = false;
}

/// GIFTb-128: each word of a block is a slice.
#[derive(Clone, Copy)]
pub enum Slices {}

impl Variant for Slices {
    type Size = Bits128;
    const SLICED: bool = true;
}

/// Calls `step(round, phase)` for each round, in the order of `D`. Once inlined, the phase is a
/// constant, and so is whatever it selects from a table.
#[inline(always)]
pub fn each_round<S: Size, D: Direction>(mut step: impl FnMut(usize, usize)) {
    let cycles = S::ROUNDS / S::PHASES;
    for cycle in 0..cycles {
        let cycle = if D::DECRYPT {
            cycles - 1 - cycle
        } else {
            cycle
        };
        unroll!(for i in 0..(S::PHASES) {
            let phase = if D::DECRYPT { S::PHASES - 1 - i } else { i };
            step(cycle * S::PHASES + phase, phase);
        });
    }
}
