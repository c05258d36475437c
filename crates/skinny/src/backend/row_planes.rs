//! The rounds on *row planes*: each holds one bit of one row of every block of a batch.
//!
//! ShiftRows is then a rotation of each plane, and MixColumns three XORs of rows:
//! `(a, b, c, d)` becomes `(d ^ sum, a, b ^ c, sum)`, where `sum = a ^ c`.
//!
//! The state does not fit the registers, so the loops differ in which rows wait in memory. They
//! read those through [`pointer_barrier`], or LLVM would keep copies and spill them too.
//!
//! Each loop has two rounds written out, so that all rotations are by constants. Its only branches
//! count the rounds: on Skylake, one that crosses a 32-byte boundary keeps the code around it out of the
//! cache of decoded instructions.

use super::row_steps::{Round, Row, Rows, Slicing};
use super::row_steps::{backward, forward, lag, mix_first_row, rotate_plane};
use bitlane_simd::{Decrypt, Direction, Encrypt, pointer_barrier, unroll};

/// Runs twice as many rounds as `pairs` on a batch, or undoes them.
#[inline(always)]
pub fn run<D: Direction, S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    // The lags repeat after 8 rounds, so `last` is the number of rounds modulo 8. That is 4 for
    // SKINNY-64-128, and 0 for every other variant.
    let last = if BITS == 4 { pairs % 4 / 2 * 4 } else { 0 };
    let (start, end) = if D::DECRYPT { (last, 0) } else { (0, last) };
    convert(slicing, rows, [4 - lag(start, 0), 4 - lag(start, 1)]);
    if const { !S::STAGGERED && !D::DECRYPT } {
        encrypt(slicing, pairs, rows);
    } else if const { !S::STAGGERED } {
        decrypt(slicing, pairs, rows);
    } else if const { !D::DECRYPT } {
        encrypt_staggered(slicing, pairs, rows);
    } else {
        decrypt_staggered(slicing, pairs, rows);
    }
    convert(slicing, rows, [lag(end, 0), lag(end, 1)]);
}

/// Converts the rows to or from the form that the rounds keep them in. It complements rows 2 and 3,
/// and rotates row 1 by `counts[1]` and the others by `counts[0]`.
#[inline(always)]
fn convert<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    [a, b, c, d]: &mut Rows<S::Plane, BITS>,
    counts: [usize; 2],
) {
    let (ones, others, second) = (slicing.ones(), counts[0] % 4, counts[1] % 4);
    for bit in 0..BITS {
        a[bit] = rotate_plane(slicing, a[bit], others);
        b[bit] = rotate_plane(slicing, b[bit], second);
        c[bit] = rotate_plane(slicing, c[bit], others) ^ ones;
        d[bit] = rotate_plane(slicing, d[bit], others) ^ ones;
    }
}

/// Rows `b` and `d` wait in memory for MixColumns, which reads each of them just once.
#[inline(always)]
fn encrypt<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let [mut a, mut b, mut c, mut d] = *rows;
    for pair in 0..pairs {
        unroll!(for parity in 0..2 {
            let round = Round { pair, parity };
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

/// The inverse of [`encrypt`]. Here rows `a` and `c` wait in memory.
#[inline(always)]
fn decrypt<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let [_, mut b, _, mut d] = *rows;
    for pair in (0..pairs).rev() {
        unroll!(for i in 0..2 {
            let parity = 1 - i;
            let round = Round { pair, parity };
            let c = mix_first_row::<Decrypt, S, BITS>(slicing, b, round, &d, None);
            d = backward(slicing, d, 3, round, Some(&pointer_barrier(rows)[0]));
            rows[0] = backward(slicing, b, 0, round, None);
            b = backward(slicing, c, 1, round, Some(&pointer_barrier(rows)[2]));
            rows[2] = backward(slicing, c, 2, round, None);
        });
    }
    (rows[1], rows[3]) = (b, d);
}

/// The XOR of two rows. The barrier keeps LLVM from reordering the planes.
#[inline(always)]
fn add<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    mut row: Row<S, BITS>,
    other: &Row<S, BITS>,
) -> Row<S, BITS> {
    unroll!(for bit in 0..BITS {
        row[bit] = slicing.barrier(row[bit] ^ other[bit]);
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

/// [`encrypt`] for registers that hold little more than one row.
///
/// MixColumns puts row `b` only into the next round's row `c`, and row `d` only into its row `a`. So
/// each can go on through the next round's S-box without leaving the registers, and `a` and `c` are
/// always half a round ahead.
#[inline(always)]
fn encrypt_staggered<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let c = forward(slicing, rows[2], 2, Round::even(0), None, None);
    let a = forward(slicing, rows[0], 0, Round::even(0), None, None);
    let sum = mix_first_row::<Encrypt, S, BITS>(slicing, a, Round::even(0), &c, None);
    let even = &mut Ahead { a, c, sum };
    let odd = &mut Ahead {
        a: rows[1],
        c,
        sum: rows[3],
    };
    let mut pair = 0;
    loop {
        advance(slicing, Round::even(pair), odd, even);
        if pair + 1 == pairs {
            break;
        }
        advance(slicing, Round::odd(pair), even, odd);
        pair += 1;
    }
    let round = Round::odd(pair);
    let (last, now) = (pointer_barrier(even), pointer_barrier(odd));
    rows[2] = forward(slicing, last.a, 1, round, Some(&now.c), None);
    rows[0] = forward(slicing, last.sum, 3, round, Some(&now.sum), None);
    (rows[1], rows[3]) = (now.a, now.sum);
}

/// Takes rows `b` and `d` through `round`, and on through the next round as its rows `c` and `a`.
///
/// `now` is the [`Ahead`] of `round`. `last` is that of the round before, and becomes that of the next.
#[inline(always)]
fn advance<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    round: Round,
    last: &mut Ahead<Row<S, BITS>>,
    now: &Ahead<Row<S, BITS>>,
) {
    let (now, next) = (pointer_barrier(now), round.next());
    let b = pointer_barrier(last).a;
    let c = forward(slicing, b, 1, round, Some(&now.c), None);
    forward(slicing, c, 2, next, None, Some(&mut last.c));
    let d = pointer_barrier(last).sum;
    let a = forward(slicing, d, 3, round, Some(&now.sum), None);
    let a = forward(slicing, a, 0, next, None, Some(&mut last.a));
    let c = pointer_barrier(&last.c);
    mix_first_row::<Encrypt, S, BITS>(slicing, a, next, c, Some(&mut last.sum));
}

/// The steps of [`encrypt_staggered`], undone from the last.
#[inline(always)]
fn decrypt_staggered<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    pairs: usize,
    rows: &mut Rows<S::Plane, BITS>,
) {
    let mut pair = pairs - 1;
    let round = Round::odd(pair);
    let c = mix_first_row::<Decrypt, S, BITS>(slicing, rows[1], round, &rows[3], None);
    let odd = &mut Ahead {
        a: rows[1],
        c,
        sum: rows[3],
    };
    let sum = backward(slicing, rows[0], 3, round, Some(&rows[3]));
    let a = backward(slicing, rows[2], 1, round, Some(&c));
    let c = mix_first_row::<Decrypt, S, BITS>(slicing, a, Round::even(pair), &sum, None);
    let even = &mut Ahead { a, c, sum };
    loop {
        retreat(slicing, Round::even(pair), odd, even);
        if pair == 0 {
            break;
        }
        pair -= 1;
        retreat(slicing, Round::odd(pair), even, odd);
    }
    let (before, now) = (pointer_barrier(odd), pointer_barrier(even));
    rows[0] = backward(slicing, now.a, 0, Round::even(0), None);
    rows[2] = backward(slicing, now.c, 2, Round::even(0), None);
    (rows[1], rows[3]) = (before.a, before.sum);
}

/// The inverse of [`advance`].
#[inline(always)]
fn retreat<S: Slicing<BITS>, const BITS: usize>(
    slicing: S,
    round: Round,
    next: &mut Ahead<Row<S, BITS>>,
    now: &Ahead<Row<S, BITS>>,
) {
    let now = pointer_barrier(now);
    let a = backward(slicing, pointer_barrier(next).a, 0, round.next(), None);
    next.sum = backward(slicing, a, 3, round, Some(&now.sum));
    let c = backward(slicing, pointer_barrier(next).c, 2, round.next(), None);
    next.a = backward(slicing, c, 1, round, Some(&now.c));
    // This step belongs to the round before, which has the parity of the round after.
    let sum = pointer_barrier(&next.sum);
    mix_first_row::<Decrypt, S, BITS>(slicing, next.a, round.next(), sum, Some(&mut next.c));
}
