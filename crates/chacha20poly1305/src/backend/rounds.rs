//! A round of ChaCha20 on registers, whatever their lanes hold.

use bitlane_simd::{Shuffle, arithmetic::Arithmetic, unroll};

/// Registers, by row and column.
pub type State<V, const COLUMNS: usize = 4> = [[V; COLUMNS]; 4];

/// Quarter rounds on the first `N` columns, or with a `slant` of 1 on the diagonals.
#[inline(always)]
pub fn round<I: Shuffle, const N: usize, const COLUMNS: usize>(
    isa: I,
    x: &mut State<I::V, COLUMNS>,
    slant: usize,
) {
    step::<I, N, COLUMNS, 16>(isa, x, slant, [0, 1, 3]);
    step::<I, N, COLUMNS, 12>(isa, x, slant, [2, 3, 1]);
    step::<I, N, COLUMNS, 8>(isa, x, slant, [0, 1, 3]);
    step::<I, N, COLUMNS, 7>(isa, x, slant, [2, 3, 1]);
}

/// One line of each quarter round, on the rows given.
#[inline(always)]
fn step<I: Shuffle, const N: usize, const COLUMNS: usize, const BITS: i32>(
    isa: I,
    x: &mut State<I::V, COLUMNS>,
    slant: usize,
    [sum, addend, mixed]: [usize; 3],
) {
    unroll!(for quarter in 0..N {
        let column = [
            quarter,
            quarter + slant,
            quarter + 2 * slant,
            quarter + 3 * slant,
        ];
        let total = x[sum][column[sum] % COLUMNS].add32(x[addend][column[addend] % COLUMNS]);
        x[sum][column[sum] % COLUMNS] = total;
        let mixed = &mut x[mixed][column[mixed] % COLUMNS];
        // Pinned, so that the quarter rounds advance together and hide each other's latency.
        *mixed = isa.value_barrier((*mixed ^ total).rotate32::<BITS>());
    });
}
