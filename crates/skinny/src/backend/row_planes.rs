//! The rounds on *row planes*: each holds one bit of one row of every block of a batch.
//!
//! ShiftRows is then a rotation of each plane, and MixColumns three XORs of rows:
//! `(a, b, c, d)` becomes `(d ^ sum, a, b ^ c, sum)`, where `sum = a ^ c`.
//!
//! The state does not fit the registers, so the loops differ in which rows wait in memory. They
//! read those through [`pointer_barrier`], or LLVM would keep copies and spill them too. Each loop has two
//! rounds written out, so that all rotations are by constants, and no branch but the last: on Skylake
//! an unluckily placed one keeps what follows it out of the cache of decoded instructions.

use super::row_steps::{Row, Slicing, backward, forward, lag, mix_first_row, rotate};
use bitlane_simd::registers::xor;
use bitlane_simd::{Decrypt, Direction, Encrypt, pointer_barrier, unroll};

/// The planes of each row, least significant first.
pub type Rows<P, const BITS: usize> = [[P; BITS]; 4];

/// Runs twice as many rounds as `pairs` on a batch, or undoes them.
#[inline(always)]
pub fn run<D: Direction, S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let ones = [slicing.ones(); BITS];
    // The lags have a period of 8 rounds. Only SKINNY-64-128 ends halfway through one.
    let last = if BITS == 4 { pairs % 4 / 2 * 4 } else { 0 };
    let (start, end) = if D::DECRYPT { (last, 0) } else { (0, last) };
    unroll!(for row in 0..4 {
        rows[row] = rotate(slicing, rows[row], (4 - lag(start, row)) % 4);
    });
    (rows[2], rows[3]) = (xor(rows[2], ones), xor(rows[3], ones));
    if const { !S::STAGGERED && !D::DECRYPT } {
        encrypt(slicing, pairs, rows);
    } else if const { !S::STAGGERED } {
        decrypt(slicing, pairs, rows);
    } else if const { !D::DECRYPT } {
        encrypt_staggered(slicing, pairs, rows);
    } else {
        decrypt_staggered(slicing, pairs, rows);
    }
    (rows[2], rows[3]) = (xor(rows[2], ones), xor(rows[3], ones));
    unroll!(for row in 0..4 {
        rows[row] = rotate(slicing, rows[row], lag(end, row));
    });
}

/// Only `b` and `d` wait for MixColumns, which reads each just once.
#[inline(always)]
fn encrypt<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let [mut a, mut b, mut c, mut d] = *rows;
    for pair in 0..pairs {
        unroll!(for i in 0..2 {
            let round = 2 * pair + i;
            forward(slicing, b, 1, round, None, Some(&mut rows[1]));
            b = forward(slicing, a, 0, round, None, None);
            forward(slicing, d, 3, round, None, Some(&mut rows[3]));
            c = forward(slicing, c, 2, round, None, None);
            d = mix_first_row::<Encrypt, S, BITS>(slicing, b, round, &c, None);
            c = add(slicing, c, &pointer_barrier(rows)[1]);
            a = add(slicing, d, &pointer_barrier(rows)[3]);
        });
    }
    *rows = [a, b, c, d];
}

/// Backwards, it is `a` and `c` that wait.
#[inline(always)]
fn decrypt<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let [_, mut b, _, mut d] = *rows;
    for pair in (0..pairs).rev() {
        unroll!(for i in 0..2 {
            let round = 2 * pair + 1 - i;
            let c = mix_first_row::<Decrypt, S, BITS>(slicing, b, round, &d, None);
            d = backward(slicing, d, 3, round, Some(&pointer_barrier(rows)[0]));
            rows[0] = backward(slicing, b, 0, round, None);
            b = backward(slicing, c, 1, round, Some(&pointer_barrier(rows)[2]));
            rows[2] = backward(slicing, c, 2, round, None);
        });
    }
    (rows[1], rows[3]) = (b, d);
}

#[inline(always)]
fn add<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut row: Row<S, BITS>,
    other: &Row<S, BITS>,
) -> Row<S, BITS> {
    unroll!(for bit in 0..BITS {
        row[bit] = slicing.order_barrier(row[bit] ^ other[bit]);
    });
    row
}

/// Rows `a` and `c` as they enter a round's MixColumns. `a` and `sum` are also the rows `b` and `d`
/// that the next round starts from.
struct Ahead<Row> {
    a: Row,
    c: Row,
    sum: Row,
}

/// For registers that hold only one row. Rows `b` and `d` each go into a single row of
/// the next round, and can stay in registers for its S-box. So `a` and `c` run half a round ahead.
#[inline(always)]
fn encrypt_staggered<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let c = forward(slicing, rows[2], 2, 0, None, None);
    let a = forward(slicing, rows[0], 0, 0, None, None);
    let sum = mix_first_row::<Encrypt, S, BITS>(slicing, a, 0, &c, None);
    let even = &mut Ahead { a, c, sum };
    let odd = &mut Ahead {
        a: rows[1],
        c,
        sum: rows[3],
    };
    advance(slicing, 0, odd, even);
    for pair in 1..pairs {
        advance(slicing, 2 * pair - 1, even, odd);
        advance(slicing, 2 * pair, odd, even);
    }
    let (round, last, now) = (2 * pairs - 1, pointer_barrier(even), pointer_barrier(odd));
    rows[2] = forward(slicing, last.a, 1, round, Some(&now.c), None);
    rows[0] = forward(slicing, last.sum, 3, round, Some(&now.sum), None);
    (rows[1], rows[3]) = (now.a, now.sum);
}

/// Finishes `round`, which has come as far as `now`, and starts the next in the place of the `last`.
#[inline(always)]
fn advance<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    round: usize,
    last: &mut Ahead<Row<S, BITS>>,
    now: &Ahead<Row<S, BITS>>,
) {
    let now = pointer_barrier(now);
    let c = forward(
        slicing,
        pointer_barrier(last).a,
        1,
        round,
        Some(&now.c),
        None,
    );
    forward(slicing, c, 2, round + 1, None, Some(&mut last.c));
    let a = forward(
        slicing,
        pointer_barrier(last).sum,
        3,
        round,
        Some(&now.sum),
        None,
    );
    let a = forward(slicing, a, 0, round + 1, None, Some(&mut last.a));
    mix_first_row::<Encrypt, S, BITS>(
        slicing,
        a,
        round + 1,
        pointer_barrier(&last.c),
        Some(&mut last.sum),
    );
}

/// The steps of [`encrypt_staggered`], undone from the last.
#[inline(always)]
fn decrypt_staggered<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let round = 2 * pairs - 1;
    let c = mix_first_row::<Decrypt, S, BITS>(slicing, rows[1], round, &rows[3], None);
    let odd = &mut Ahead {
        a: rows[1],
        c,
        sum: rows[3],
    };
    let sum = backward(slicing, rows[0], 3, round, Some(&rows[3]));
    let a = backward(slicing, rows[2], 1, round, Some(&c));
    let c = mix_first_row::<Decrypt, S, BITS>(slicing, a, round - 1, &sum, None);
    let even = &mut Ahead { a, c, sum };
    for pair in (1..pairs).rev() {
        retreat(slicing, 2 * pair, odd, even);
        retreat(slicing, 2 * pair - 1, even, odd);
    }
    retreat(slicing, 0, odd, even);
    let (before, now) = (pointer_barrier(odd), pointer_barrier(even));
    rows[0] = backward(slicing, now.a, 0, 0, None);
    rows[2] = backward(slicing, now.c, 2, 0, None);
    (rows[1], rows[3]) = (before.a, before.sum);
}

/// The inverse of [`advance`].
#[inline(always)]
fn retreat<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    round: usize,
    next: &mut Ahead<Row<S, BITS>>,
    now: &Ahead<Row<S, BITS>>,
) {
    let now = pointer_barrier(now);
    let a = backward(slicing, pointer_barrier(next).a, 0, round + 1, None);
    next.sum = backward(slicing, a, 3, round, Some(&now.sum));
    let c = backward(slicing, pointer_barrier(next).c, 2, round + 1, None);
    next.a = backward(slicing, c, 1, round, Some(&now.c));
    // This is for the round before, which rotates like the round after.
    mix_first_row::<Decrypt, S, BITS>(
        slicing,
        next.a,
        round + 1,
        pointer_barrier(&next.sum),
        Some(&mut next.c),
    );
}
