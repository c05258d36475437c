//! What a round does to one row of planes before MixColumns.
//!
//! Rows 2 and 3 are kept complemented, which MixColumns preserves. Rows 0 and 1 get the S-box's
//! offset with their key. So no gate needs a NOT.
//!
//! ShiftRows would rotate three rows. But MixColumns only needs the rows to line up with each other,
//! so all may [`lag`] behind their true columns. If the lag grows by 2 columns in even rounds and by 3
//! in odd ones, a round rotates only two rows.
//!
//! `row`, the round's parity and each `Option` are known where a step is called. They are plain
//! arguments, so LLVM drops the unused branches as it inlines, which keeps the build short.

use crate::sub_cells::finishing_order;
use bitlane_simd::{Bits, Decrypt, Direction, Encrypt, Isa, frame, unroll};

/// The planes of a row, least significant first.
pub type Row<S, const BITS: usize> = [<S as Slicing<BITS>>::Plane; BITS];

/// The planes of each of the four rows.
pub type Rows<P, const BITS: usize> = [[P; BITS]; 4];

/// Round number `2 * pair + parity`, counted from 0.
#[derive(Clone, Copy)]
pub struct Round {
    pub pair: usize,
    pub parity: usize,
}

impl Round {
    #[inline(always)]
    pub const fn even(pair: usize) -> Self {
        Self { pair, parity: 0 }
    }

    #[inline(always)]
    pub const fn odd(pair: usize) -> Self {
        Self { pair, parity: 1 }
    }

    #[inline(always)]
    pub const fn number(self) -> usize {
        2 * self.pair + self.parity
    }

    #[inline(always)]
    pub const fn next(self) -> Self {
        Self {
            pair: self.pair + self.parity,
            parity: 1 - self.parity,
        }
    }

    /// By how many columns the lag grows in this round.
    #[inline(always)]
    const fn drift(self) -> usize {
        2 + self.parity
    }
}

/// A kind of plane, with the keys and tweaks of a batch in that form.
pub trait Slicing<const BITS: usize>: Copy {
    type Plane: Bits;
    /// What one round adds to one row of every block.
    type RowKey: Copy;
    /// Whether two rows run half a round ahead of the others. That takes more code, but saves stores
    /// if the registers hold little more than one row: a tenth to a fifth of the time on a Zen 3.
    const STAGGERED: bool;

    /// The instruction set of the planes.
    fn isa(self) -> impl Isa;

    /// A plane of ones.
    fn ones(self) -> Self::Plane;

    /// [`substitute`](crate::sub_cells::substitute).
    fn substitute<D: Direction, const COMPLEMENTED: bool>(
        self,
        planes: Row<Self, BITS>,
    ) -> Row<Self, BITS>;

    /// Moves each cell `count` columns to the right, for a `count` from 1 to 3.
    fn rotate(self, plane: Self::Plane, count: usize) -> Self::Plane;

    /// For `row` 0 or 1, the XOR of its key, its round constant and the S-box's offset.
    fn row_key(self, round: Round, row: usize) -> Self::RowKey;

    /// Adds plane number `bit` of `key`.
    fn add_key(self, plane: Self::Plane, key: Self::RowKey, bit: usize) -> Self::Plane;

    /// Adds to `row` 0 or 1 its part of each block's tweak.
    fn add_tweaks(self, planes: &mut Row<Self, BITS>, round: Round, row: usize);

    /// Ones in the [`constant_column`] of `round`.
    fn constant(self, round: Round) -> Self::Plane;

    /// Returns `plane`, but has LLVM finish computing it first.
    fn barrier(self, plane: Self::Plane) -> Self::Plane;
}

/// At the start of `round`, how many columns to the left of their true places the cells of `row` are.
#[inline(always)]
pub const fn lag(round: usize, row: usize) -> usize {
    // Row 1 is the row 0 of the round before, and has that round's lag. The lags repeat after 8 rounds.
    let round = if row == 1 { round + 7 } else { round };
    // A pair of rounds adds 2 + 3 columns, which is 1 modulo 4.
    (round / 2 + round % 2 * 2) % 4
}

/// Which cell of the state is held in `row` and `column` at the start of `round`.
#[inline(always)]
pub const fn cell_at(round: usize, row: usize, column: usize) -> usize {
    4 * row + (column + lag(round, row)) % 4
}

/// The column that holds cell 8, to which AddConstants adds 2.
#[inline(always)]
pub const fn constant_column(round: usize) -> usize {
    (4 - lag(round, 2)) % 4
}

/// How many columns `row` moves to the right: those of ShiftRows, less the growth of the lag. Row 1
/// needs none, and row 0 stays as it is because [`mix_first_row`] rotates a copy.
#[inline(always)]
const fn shift(round: Round, row: usize) -> usize {
    if row < 2 {
        0
    } else {
        (row + 4 - round.drift()) % 4
    }
}

/// SubCells, AddConstants, AddRoundTweakey and ShiftRows on `row`. Then adds `other`, and also stores
/// the result to `output`.
///
/// After the S-box it takes one plane through all the steps and then the next, in the order in which
/// the S-box finishes them. That spreads out the shuffles and the stores, of which some cores can do
/// only one in a cycle.
#[inline(always)]
pub fn forward<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    planes: Row<S, BITS>,
    row: usize,
    round: Round,
    other: Option<&Row<S, BITS>>,
    output: Option<&mut Row<S, BITS>>,
) -> Row<S, BITS> {
    frame!(slicing.isa(), {
        let mut planes = substitute_row::<Encrypt, S, BITS>(slicing, planes, row);
        let (key, count) = (slicing.row_key(round, row % 2), shift(round, row));
        if row < 2 {
            slicing.add_tweaks(&mut planes, round, row);
        }
        let order = const { &finishing_order::<Encrypt, BITS>() };
        unroll!(for i in 0..BITS {
            let bit = order[i];
            let keyed = add_key(slicing, planes[bit], key, round, row, bit);
            let mut plane = rotate_plane(slicing, keyed, count);
            if let Some(other) = other {
                plane ^= other[bit];
            }
            planes[bit] = slicing.barrier(plane);
            if let Some(&mut ref mut output) = output {
                output[bit] = planes[bit];
            }
        });
        planes
    })
}

/// The inverse of [`forward`].
#[inline(always)]
pub fn backward<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut planes: Row<S, BITS>,
    row: usize,
    round: Round,
    other: Option<&Row<S, BITS>>,
) -> Row<S, BITS> {
    frame!(slicing.isa(), {
        let (key, count) = (slicing.row_key(round, row % 2), (4 - shift(round, row)) % 4);
        let order = const { &finishing_order::<Decrypt, BITS>() };
        unroll!(for i in 0..BITS {
            let bit = order[i];
            let mut plane = planes[bit];
            if let Some(other) = other {
                plane ^= other[bit];
            }
            let rotated = rotate_plane(slicing, plane, count);
            planes[bit] = slicing.barrier(add_key(slicing, rotated, key, round, row, bit));
        });
        if row < 2 {
            slicing.add_tweaks(&mut planes, round, row);
        }
        substitute_row::<Decrypt, S, BITS>(slicing, planes, row)
    })
}

/// Lines up a copy of row 0 with the other rows. Then adds `other`, and also stores the result to
/// `output`.
#[inline(always)]
pub fn mix_first_row<D: Direction, S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut planes: Row<S, BITS>,
    round: Round,
    other: &Row<S, BITS>,
    output: Option<&mut Row<S, BITS>>,
) -> Row<S, BITS> {
    frame!(slicing.isa(), {
        let (order, count) = (const { &finishing_order::<D, BITS>() }, 4 - round.drift());
        unroll!(for i in 0..BITS {
            let bit = order[i];
            planes[bit] = slicing.barrier(slicing.rotate(planes[bit], count) ^ other[bit]);
            if let Some(&mut ref mut output) = output {
                output[bit] = planes[bit];
            }
        });
        planes
    })
}

/// Moves each cell `count` columns to the right, for a `count` below 4.
#[inline(always)]
pub fn rotate_plane<S: Slicing<BITS>, const BITS: usize>(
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
fn substitute_row<D: Direction, S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    planes: Row<S, BITS>,
    row: usize,
) -> Row<S, BITS> {
    if row < 2 {
        slicing.substitute::<D, false>(planes)
    } else {
        slicing.substitute::<D, true>(planes)
    }
}

/// Rows 0 and 1 get `key`, and row 2 only the constant 2, which is in plane 1.
#[inline(always)]
fn add_key<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    plane: S::Plane,
    key: S::RowKey,
    round: Round,
    row: usize,
    bit: usize,
) -> S::Plane {
    match (row, bit) {
        (0 | 1, _) => slicing.add_key(plane, key, bit),
        (2, 1) => plane ^ slicing.constant(round),
        _ => plane,
    }
}
