//! A byte for each position: the even positions in one half of 16 bytes, the odd in the other.

use crate::perm_bits::{MAX_PHASES, Permutation, movement};
use crate::variant::Size;
use bitlane_simd::{Aligned, Direction, Halves, Isa, Shuffle, enter, table};

/// The position that byte `byte` of half `half` holds. It is the order that [`regroup`] leaves.
pub const fn position<S: Size>(half: usize, byte: usize) -> usize {
    let cell = if S::TWINS {
        2 * (7 - byte % 8) + byte / 8
    } else {
        15 - byte
    };
    2 * cell + half
}

/// Turns registers for the low and the high nibbles of 16 bytes into the two halves, or back. For
/// GIFT-128 they are the same. For GIFT-64, each half gathers the nibbles of one block.
#[inline(always)]
pub fn regroup<S: Size, I: Shuffle>(isa: I, [low, high]: [I::V; 2]) -> [I::V; 2] {
    if S::TWINS {
        isa.zip64(low, high)
    } else {
        [low, high]
    }
}

/// Moves `x` as `phase` moves `slice`, or back. `isa` has the features that `halves` needs.
#[inline(always)]
pub fn move_slice<S: Size, D: Direction, H: Halves>(
    isa: impl Isa,
    halves: H,
    x: H::Whole,
    phase: usize,
    slice: usize,
) -> H::Whole {
    let Move { orders, crosses } = &moves::<S, D>()[phase][slice];
    let mut sources = [x; 2];
    // GIFT-64's halves are blocks of their own, so nothing crosses.
    if !S::TWINS {
        let swapped = halves.swap(x);
        sources = if crosses[0] {
            [swapped, x]
        } else {
            [x, swapped]
        };
        if crosses[0] != crosses[1] {
            return enter!(isa, halves.straddle_halves(sources[0], sources[1]));
        }
    }
    let source = sources[0];
    enter!(isa, halves.permute_halves(source, orders))
}

#[inline(always)]
fn moves<S: Size, D: Direction>() -> &'static [[Move; 3]; MAX_PHASES] {
    const {
        &table!(for phase in 0..MAX_PHASES => table!(for slice in 0..3 => {
            Move::new::<S>(movement(S::CELLS, phase, slice, !D::DECRYPT))
        }))
    }
}

#[derive(Clone, Copy)]
struct Move {
    /// The byte that each byte of each half comes from.
    orders: [Aligned; 2],
    /// Whether the first and the last eight bytes of a half come from the other half. Where only
    /// one of them does, both keep their order.
    crosses: [bool; 2],
}

impl Move {
    /// The move that fills position `p` from position `sources[p]`.
    const fn new<S: Size>(sources: Permutation) -> Self {
        let crosses = table!(for part in 0..2 => sources[position::<S>(0, 8 * part)] % 2 == 1);
        let orders = table!(for half in 0..2 => Aligned(table!(for byte in 0..16 => {
            let source_half = half ^ crosses[byte / 8] as usize;
            let mut source = 0;
            while position::<S>(source_half, source) != sources[position::<S>(half, byte)] {
                source += 1;
            }
            assert!(crosses[0] == crosses[1] || source == byte ^ 8);
            source as u8
        })));
        Self { orders, crosses }
    }
}
