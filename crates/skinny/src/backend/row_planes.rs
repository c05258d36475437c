//! The rounds on *row planes*: each holds one bit of one row of every block of a batch.
//!
//! ShiftRows is then a rotation of each plane, and MixColumns three XORs of rows:
//! `(a, b, c, d)` becomes `(d ^ sum, a, b ^ c, sum)`, where `sum = a ^ c`.
//!
//! The registers hold only one row. But `b` and `d` each go into a single row of the next round,
//! and can stay in registers for its S-box. So rows `a` and `c` run half a round ahead, and a row
//! is stored once in two S-boxes.
//!
//! Rows `c` and `d` are kept complemented, which MixColumns preserves.

use crate::sub_cells::substitute;
use bitlane_simd::registers::xor;
use bitlane_simd::{Bits, Direction, reload, unroll};
use core::mem::swap;

/// The planes of each row, least significant first.
pub type Rows<P, const BITS: usize> = [[P; BITS]; 4];

/// A kind of plane, and the tweakeys of a batch in it.
pub trait Slicing<const BITS: usize>: Copy {
    type Plane: Bits;

    /// The number of rounds.
    fn rounds(self) -> usize;

    /// Ones in the first `count` columns.
    fn columns(self, count: usize) -> Self::Plane;

    /// Moves each cell `count` columns to the right, for a `count` from 1 to 3.
    fn rotate(self, plane: Self::Plane, count: usize) -> Self::Plane;

    /// Adds to `row` 0 or 1 its tweakey, its constant and the S-box's offset.
    fn add_tweakey(
        self,
        planes: [Self::Plane; BITS],
        row: usize,
        round: usize,
    ) -> [Self::Plane; BITS];

    /// Returns `plane`, but has LLVM finish computing it first.
    fn pin(self, plane: Self::Plane) -> Self::Plane;
}

/// Rows `a` and `c` as they enter a round's MixColumns. `a` and `sum` are also the rows `b` and `d`
/// that the next round starts from.
#[derive(Clone, Copy)]
struct Ahead<Row> {
    a: Row,
    c: Row,
    sum: Row,
}

/// Encrypts or decrypts a batch.
#[inline(always)]
pub fn run<D: Direction, S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let (rounds, ones) = (slicing.rounds(), [slicing.columns(4); BITS]);
    let [a, b, c, d] = [rows[0], rows[1], xor(rows[2], ones), xor(rows[3], ones)];
    // Each step makes a third of these from the latest two, in the place of the older.
    let mut even = Ahead { a, c, sum: a };
    let mut odd = Ahead { a: b, c: b, sum: d };
    if D::DECRYPT {
        odd.c = xor(b, d);
        let (mut next, mut this) = (&mut even, &mut odd);
        for round in (0..rounds).rev() {
            let c = step::<D, S, BITS>(slicing, next.c, 2, round + 1);
            let a = next.a;
            next.a = step::<D, S, BITS>(slicing, xor(c, this.c), 1, round);
            let a = step::<D, S, BITS>(slicing, a, 0, round + 1);
            next.sum = step::<D, S, BITS>(slicing, xor(a, this.sum), 3, round);
            next.c = xor(next.sum, *spilled(&next.a));
            swap(&mut next, &mut this);
        }
        even.a = step::<D, S, BITS>(slicing, even.a, 0, 0);
        even.c = step::<D, S, BITS>(slicing, even.c, 2, 0);
    } else {
        even.a = step::<D, S, BITS>(slicing, a, 0, 0);
        even.c = step::<D, S, BITS>(slicing, c, 2, 0);
        even.sum = xor(even.a, even.c);
        let (mut last, mut this) = (&mut odd, &mut even);
        for round in 0..rounds {
            let b = step::<D, S, BITS>(slicing, last.a, 1, round);
            last.c = step::<D, S, BITS>(slicing, xor(b, this.c), 2, round + 1);
            let d = step::<D, S, BITS>(slicing, last.sum, 3, round);
            last.a = step::<D, S, BITS>(slicing, xor(d, this.sum), 0, round + 1);
            last.sum = xor(last.a, *spilled(&last.c));
            swap(&mut last, &mut this);
        }
    }
    // The number of rounds is even.
    *rows = [even.a, odd.a, xor(even.c, ones), xor(odd.sum, ones)];
}

/// Eight planes must not wait in registers for another eight.
#[inline(always)]
fn spilled<P, const BITS: usize>(row: &[P; BITS]) -> &[P; BITS] {
    if BITS == 8 { reload(row) } else { row }
}

/// What a round does to one row before MixColumns, or its inverse. After the last round, nothing.
#[inline(always)]
fn step<D: Direction, S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut planes: [S::Plane; BITS],
    row: usize,
    round: usize,
) -> [S::Plane; BITS] {
    if round >= slicing.rounds() {
        return planes;
    }
    if D::DECRYPT {
        planes = rotate(slicing, planes, (4 - row) % 4);
    } else {
        planes = substitute::<D, _, BITS>(planes, row >= 2);
    }
    match row {
        0 | 1 => planes = slicing.add_tweakey(planes, row, round),
        2 => planes[1] ^= slicing.columns(1),
        _ => {}
    }
    if D::DECRYPT {
        planes = substitute::<D, _, BITS>(planes, row >= 2);
    } else {
        planes = rotate(slicing, planes, row);
    }
    unroll!(for bit in 0..BITS {
        planes[bit] = slicing.pin(planes[bit]);
    });
    planes
}

#[inline(always)]
fn rotate<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut planes: [S::Plane; BITS],
    count: usize,
) -> [S::Plane; BITS] {
    if count > 0 {
        unroll!(for bit in 0..BITS {
            planes[bit] = slicing.rotate(planes[bit], count);
        });
    }
    planes
}
