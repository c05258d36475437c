//! A few blocks, with a row of the state in each 128 bits of a register.

use super::rounds::{State, round};
use super::{CONSTANTS, DOUBLE_ROUNDS, Seed, first_two_blocks};
use bitlane_simd::{Block, Shuffle, arithmetic::Arithmetic, frame, registers, unroll};
use bitlane_support::partial;

/// Writes `blocks` blocks, rounded up to whole registers: number 0, and then those from `counter` on.
#[inline(always)]
pub fn block_zero_and_more<I: Shuffle>(
    isa: I,
    seed: Seed<'_>,
    counter: u32,
    blocks: usize,
    mut keystream: &mut [Block],
) {
    let mut counters = [0, counter];
    let mut next = counter.wrapping_add(I::BLOCKS as u32 - 1);
    let mut states = blocks.div_ceil(I::BLOCKS);
    while states > 0 {
        // Five states go as three and two, since one alone leaves the core mostly idle.
        let done = match states {
            1 => frame!(isa, generate::<I, 1>(isa, seed, counters, next, keystream)),
            2 => frame!(isa, generate::<I, 2>(isa, seed, counters, next, keystream)),
            4 => frame!(isa, generate::<I, 4>(isa, seed, counters, next, keystream)),
            _ => frame!(isa, generate::<I, 3>(isa, seed, counters, next, keystream)),
        };
        states -= done;
        keystream = &mut keystream[4 * I::BLOCKS * done..];
        next = next.wrapping_add((I::BLOCKS * done) as u32);
        let first = next.wrapping_sub(I::BLOCKS as u32);
        counters = [first, first.wrapping_add(1)];
    }
}

/// Runs `N` states of four registers, and returns `N`. The first has the blocks numbered
/// `counters`, and the others count on from `next`.
#[inline(always)]
fn generate<I: Shuffle, const N: usize>(
    isa: I,
    seed: Seed<'_>,
    mut counters: [u32; 2],
    next: u32,
    keystream: &mut [Block],
) -> usize {
    let key = first_two_blocks(seed.key);
    let nonce = isa.load_le(partial::read(seed.nonce) << 32);
    let constants = isa.load_block(&CONSTANTS.into());
    let (low, high) = (isa.load_block(&key[0]), isa.load_block(&key[1]));
    // Each state is a column here.
    let mut initial = [[constants; 4], [low; 4], [high; 4], [nonce; 4]];
    unroll!(for i in 0..N {
        if i > 0 {
            let first = next.wrapping_add(((i - 1) * I::BLOCKS) as u32);
            counters = [first, first.wrapping_add(1)];
        }
        initial[3][i] ^= isa.load_words(&[counters[0], 0, 0, 0, counters[1], 0, 0, 0]);
    });

    let mut x = initial;
    for _ in 0..DOUBLE_ROUNDS {
        // The second row is the last to be ready, so the others move to bring the diagonals to it.
        frame!(isa, round_and_turn::<I, N>(isa, &mut x, [1, 0, 3, 2]));
        frame!(isa, round_and_turn::<I, N>(isa, &mut x, [3, 0, 1, 2]));
    }

    unroll!(for i in 0..N {
        let mut rows = [isa.zero(); 4];
        unroll!(for row in 0..4 {
            rows[row] = x[row][i].add32(initial[row][i]);
        });
        let place = &mut keystream[4 * I::BLOCKS * i..];
        registers::store(isa, Arithmetic::unzip_blocks(rows), place);
    });
    N
}

/// A round, after which each row turns by its count of places.
#[inline(always)]
fn round_and_turn<I: Shuffle, const N: usize>(isa: I, x: &mut State<I::V>, turns: [usize; 4]) {
    round::<I, N>(isa, x, 0);
    unroll!(for row in 0..4 {
        unroll!(for i in 0..N {
            x[row][i] = x[row][i].turn32(turns[row]);
        });
    });
}
