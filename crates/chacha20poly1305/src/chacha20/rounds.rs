//! A round of ChaCha20 on registers, whatever their lanes hold.

use bitlane_simd::{Shuffle, arithmetic::Arithmetic, enter, target::IN_ORDER_CORES, unroll};

/// Registers, by row and column.
pub type State<V, const COLUMNS: usize = 4> = [[V; COLUMNS]; 4];

/// Quarter rounds (section 2.1) on the first `N` columns, or on the diagonals that start in them.
#[inline(always)]
pub fn round<I: Shuffle, const N: usize, const COLUMNS: usize>(
    isa: I,
    x: &mut State<I::V, COLUMNS>,
    diagonal: bool,
) {
    unroll!(for step in 0..4 {
        step_of::<I, N, COLUMNS>(isa, x, diagonal, 0, step);
    });
}

/// One of the four steps of `N` quarter rounds, from the column `start` on.
#[inline(always)]
pub fn step_of<I: Shuffle, const N: usize, const COLUMNS: usize>(
    isa: I,
    x: &mut State<I::V, COLUMNS>,
    diagonal: bool,
    start: usize,
    step: usize,
) {
    let [a, b, c, d] = [0, 1, 2, 3];
    match step {
        0 => steps::<I, N, COLUMNS, 16>(isa, x, diagonal, start, [a, b, d]),
        1 => steps::<I, N, COLUMNS, 12>(isa, x, diagonal, start, [c, d, b]),
        2 => steps::<I, N, COLUMNS, 8>(isa, x, diagonal, start, [a, b, d]),
        _ => steps::<I, N, COLUMNS, 7>(isa, x, diagonal, start, [c, d, b]),
    }
}

/// One [`step`] of each quarter round, given the rows of its three words.
#[inline(always)]
fn steps<I: Shuffle, const N: usize, const COLUMNS: usize, const BITS: i32>(
    isa: I,
    x: &mut State<I::V, COLUMNS>,
    diagonal: bool,
    start: usize,
    [p, q, r]: [usize; 3],
) {
    let slope = usize::from(diagonal);
    unroll!(for n in 0..N {
        let first = start + n;
        let [i, j, k] = [first + slope * p, first + slope * q, first + slope * r];
        let [i, j, k] = [i % COLUMNS, j % COLUMNS, k % COLUMNS];
        [x[p][i], x[r][k]] = step::<I, BITS>(isa, x[p][i], x[q][j], x[r][k]);
    });
    if const { IN_ORDER_CORES && N == COLUMNS && N > 1 } {
        // Otherwise LLVM may put a column's next step directly after this one, and the core then waits.
        unroll!(for n in 0..N {
            x[r][n] = isa.value_barrier(x[r][n]);
        });
    }
}

/// `a += b; d ^= a; d <<<= BITS`, which returns `a` and `d`.
#[inline(always)]
fn step<I: Shuffle, const BITS: i32>(isa: I, a: I::V, b: I::V, d: I::V) -> [I::V; 2] {
    // As a function of its own this is optimised once, before LLVM inlines its hundreds of copies.
    enter!(isa, {
        let a = a.add32(b);
        // The barrier keeps the quarter rounds abreast, so that they hide each other's latency.
        [a, isa.value_barrier((d ^ a).rotate32::<BITS>())]
    })
}
