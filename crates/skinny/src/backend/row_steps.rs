//! What a round does to one row of planes before MixColumns.
//!
//! Rows 2 and 3 are kept complemented, which MixColumns preserves. Rows 0 and 1 get the S-box's
//! offset with their key. So no gate needs a NOT.
//!
//! MixColumns only needs its rows to line up with each other, so they may [`lag`] behind their true
//! places. If the lag grows by 2 and 3 columns in turn, two rotations a round do for three.

use crate::sub_cells::{finishing, substitute};
use bitlane_simd::{Bits, Decrypt, Direction, Encrypt, unroll};

/// The planes of a row, least significant first.
pub type Row<S, const BITS: usize> = [<S as Slicing<BITS>>::Plane; BITS];

/// A kind of plane, and the tweakeys of a batch in it.
pub trait Slicing<const BITS: usize>: Copy {
    type Plane: Bits;
    /// Whether to store less at the price of twice the code, which pays if one row fills the registers.
    const STAGGERED: bool;

    /// A plane of ones.
    fn ones(self) -> Self::Plane;

    /// Moves each cell `count` columns to the right, for a `count` from 1 to 3.
    fn rotate(self, plane: Self::Plane, count: usize) -> Self::Plane;

    /// For `row` 0 or 1, a plane of the sum of its key, its constant and the S-box's offset.
    fn key(self, round: usize, row: usize, bit: usize) -> Self::Plane;

    /// Adds to `row` 0 or 1 its part of each block's tweak.
    fn add_tweaks(self, planes: Row<Self, BITS>, round: usize, row: usize) -> Row<Self, BITS>;

    /// Ones in the [`constant_column`] of `round`.
    fn constant(self, round: usize) -> Self::Plane;

    /// Runs `step`, which a debug build gives a stack frame of its own if planes are large.
    #[inline(always)]
    fn frame<R>(self, step: impl FnOnce() -> R) -> R {
        step()
    }

    /// Returns `plane`, but has LLVM finish computing it first.
    fn order_barrier(self, plane: Self::Plane) -> Self::Plane;
}

/// How far the lag grows in `round`.
#[inline(always)]
const fn drift(round: usize) -> usize {
    2 + round % 2
}

/// At the start of `round`, how many columns to the left of their places the cells of `row` are.
#[inline(always)]
pub const fn lag(round: usize, row: usize) -> usize {
    // Row 1 was row 0, and missed the drift of the round before.
    let round = if row == 1 { round + 7 } else { round };
    (round / 2 + round % 2 * drift(0)) % 4
}

/// The true cell that a plane holds at `4 * row + column` at the start of `round`.
#[inline(always)]
pub const fn cell_at(round: usize, row: usize, column: usize) -> usize {
    4 * row + (column + lag(round, row)) % 4
}

/// Where row 2 has its first cell, which gets the constant 2.
#[inline(always)]
pub const fn constant_column(round: usize) -> usize {
    (4 - lag(round, 2)) % 4
}

/// What is left of ShiftRows. Row 1 always lines up, and [`mix_first_row`] rotates a copy of row 0.
#[inline(always)]
const fn shift(round: usize, row: usize) -> usize {
    if row < 2 {
        0
    } else {
        (row + 4 - drift(round)) % 4
    }
}

/// Goes over the planes in the order in which the S-box finishes them.
///
/// Taking one plane through all its linear steps, and then the next, spreads out the shuffles and
/// the stores. A core that can do only one of each in a cycle otherwise waits for them.
macro_rules! each_plane {
    (for $bit:ident in $direction:ident, $bits:ident $body:block) => {
        unroll!(for i in 0..$bits {
            let $bit = const { finishing::<$direction, $bits>() }[i];
            $body
        })
    };
}

/// SubCells, the tweakey and ShiftRows on `row`. Then adds `other`, and stores to `output`.
#[inline(always)]
pub fn forward<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut planes: Row<S, BITS>,
    row: usize,
    round: usize,
    other: Option<&Row<S, BITS>>,
    mut output: Option<&mut Row<S, BITS>>,
) -> Row<S, BITS> {
    slicing.frame(
        #[inline(always)]
        move || {
            planes = substitute::<Encrypt, _, BITS>(
                planes,
                row >= 2,
                #[inline(always)]
                |plane| slicing.order_barrier(plane),
            );
            if row < 2 {
                planes = slicing.add_tweaks(planes, round, row);
            }
            each_plane!(for bit in Encrypt, BITS {
                let mut plane = add_key(slicing, planes[bit], round, row, bit);
                plane = rotate_plane(slicing, plane, shift(round, row));
                if let Some(other) = other {
                    plane ^= other[bit];
                }
                planes[bit] = slicing.order_barrier(plane);
                if let Some(output) = &mut output {
                    output[bit] = planes[bit];
                }
            });
            planes
        },
    )
}

/// The inverse of [`forward`].
#[inline(always)]
pub fn backward<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut planes: Row<S, BITS>,
    row: usize,
    round: usize,
    other: Option<&Row<S, BITS>>,
) -> Row<S, BITS> {
    slicing.frame(
        #[inline(always)]
        move || {
            each_plane!(for bit in Decrypt, BITS {
                let mut plane = planes[bit];
                if let Some(other) = other {
                    plane ^= other[bit];
                }
                plane = rotate_plane(slicing, plane, (4 - shift(round, row)) % 4);
                planes[bit] = slicing.order_barrier(add_key(slicing, plane, round, row, bit));
            });
            if row < 2 {
                planes = slicing.add_tweaks(planes, round, row);
            }
            substitute::<Decrypt, _, BITS>(
                planes,
                row >= 2,
                #[inline(always)]
                |plane| slicing.order_barrier(plane),
            )
        },
    )
}

/// Lines up row 0 with the others, adds `other`, and stores to `output`.
#[inline(always)]
pub fn mix_first_row<D: Direction, S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut planes: Row<S, BITS>,
    round: usize,
    other: &Row<S, BITS>,
    mut output: Option<&mut Row<S, BITS>>,
) -> Row<S, BITS> {
    slicing.frame(
        #[inline(always)]
        move || {
            each_plane!(for bit in D, BITS {
                planes[bit] = slicing.order_barrier(slicing.rotate(planes[bit], 4 - drift(round)) ^ other[bit]);
                if let Some(output) = &mut output {
                    output[bit] = planes[bit];
                }
            });
            planes
        },
    )
}

/// Moves each cell of a row `count` columns to the right, for a `count` below 4.
#[inline(always)]
pub fn rotate<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut planes: Row<S, BITS>,
    count: usize,
) -> Row<S, BITS> {
    unroll!(for bit in 0..BITS {
        planes[bit] = rotate_plane(slicing, planes[bit], count);
    });
    planes
}

#[inline(always)]
fn rotate_plane<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    plane: S::Plane,
    count: usize,
) -> S::Plane {
    if count == 0 {
        plane
    } else {
        slicing.rotate(plane, count)
    }
}

#[inline(always)]
fn add_key<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    plane: S::Plane,
    round: usize,
    row: usize,
    bit: usize,
) -> S::Plane {
    match (row, bit) {
        (0 | 1, _) => plane ^ slicing.key(round, row, bit),
        (2, 1) => plane ^ slicing.constant(round),
        _ => plane,
    }
}
