//! Round keys and constants with a byte, `00` or `ff`, for each position.

use super::byte_moves::position;
use super::key_schedule::{MAX_ROUNDS, round_constants};
use super::lanes::{Lanes, TwoLanes};
use crate::perm_bits::{MAX_PHASES, movement};
use crate::variant::{RoundKey, Size};
use bitlane_simd::{Aligned, Block, Halves, Isa, Shuffle, enter, table, unroll};
use cipher::Array;
use core::convert::identity;

/// The halves that are stored of each slice. GIFT-64's two are equal.
const fn stored_halves<S: Size>() -> usize {
    S::CELLS / 16
}

/// Where in a round key the bits for both halves of a slice are.
#[derive(Clone, Copy)]
struct Sources {
    /// The byte of the round key, which is the same for both halves.
    order: Aligned,
    /// The bit within that byte.
    bits: [Block; 2],
}

impl Sources {
    /// The key's word `which` is from before the moves of `phase`, and the halves are for after them.
    const fn new<S: Size>(phase: usize, which: usize) -> Self {
        let undone = movement(S::CELLS, phase, S::KEYED + which, true);
        let order = table!(|byte| 4 * which + undone[position::<S>(0, byte)] / 8);
        let bits = table!(for half in 0..2 => Array(table!(for byte in 0..16 => {
            let source = undone[position::<S>(half, byte)];
            assert!(4 * which + source / 8 == order.0[byte] as usize);
            1 << (source % 8)
        })));
        Self { order, bits }
    }
}

/// Moves the `key` of a round as its slices move, and expands each bit to a byte.
#[inline(always)]
pub fn spread<S: Size, I: Shuffle>(
    isa: I,
    (round, phase): (usize, usize),
    key: RoundKey,
    bytes: &mut S::KeyBytes,
) {
    let sources = const {
        &table!(for phase in 0..MAX_PHASES => table!(for i in 0..2 => Sources::new::<S>(phase, i)))
    };
    let count = stored_halves::<S>();
    let stored = &mut bytes.as_mut()[2 * count * round..][..2 * count];
    // On Arm, to fill a register with copies takes one instruction, and with zeros two.
    let both = u128::from(TwoLanes.load_values(&key));
    let key = isa.load_le(both << 64 | both);
    unroll!(for which in 0..2 {
        let Sources { order, bits } = &sources[phase][which];
        let spread = isa.shuffle_bytes(key, order);
        let mut halves = [Block::default(); 2];
        unroll!(for register in 0..(2 / I::BLOCKS) {
            let tested = isa.test_bits(spread, isa.load(&bits[register..]));
            isa.store(tested, &mut halves[register..]);
        });
        unroll!(for half in 0..(stored_halves::<S>()) {
            stored[which * count + half] = Aligned(halves[half].0);
        });
    });
}

/// Both halves of each round's constant, with `BITS` for each bit that is set.
#[inline(always)]
fn constants<S: Size, const BITS: u8>() -> &'static [[Aligned; 2]; MAX_ROUNDS] {
    const {
        let words = round_constants::<S>();
        &table!(for round in 0..MAX_ROUNDS => table!(for half in 0..2 => {
            table!(|byte| BITS * (words[round] >> position::<S>(half, byte) & 1) as u8)
        }))
    }
}

/// What `round` adds to its two keyed slices and to slice 3. The last is its constant, which fills
/// only `CONSTANT_BITS` of a byte.
#[inline(always)]
pub fn round_key<S: Size, H: Halves, const CONSTANT_BITS: u8>(
    isa: impl Isa,
    halves: H,
    keys: &S::KeyBytes,
    round: usize,
) -> [H::Whole; 3] {
    let count = stored_halves::<S>();
    let key = &keys.as_ref()[2 * count * round..][..2 * count];
    let constant = &constants::<S, CONSTANT_BITS>()[round];
    let load = identity(
        #[inline(always)]
        |first, second| enter!(isa, halves.load_halves([first, second])),
    );
    [
        load(&key[0], &key[count - 1]),
        load(&key[count], &key[2 * count - 1]),
        load(&constant[0], &constant[count - 1]),
    ]
}
