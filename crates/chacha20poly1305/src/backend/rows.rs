//! A few blocks, with a row of the state in each 128 bits of a register.

use super::rounds::{State, round};
use super::{CONSTANTS, DOUBLE_ROUNDS, Seed, first_two_blocks};
use bitlane_simd::{Block, Shuffle, arithmetic::Arithmetic, frame, registers, unroll};
use bitlane_support::partial;

/// The blocks of a message that no batch takes: a `lead`, and then those after the `batched`.
#[derive(Clone, Copy)]
pub struct Around {
    pub first_counter: u32,
    pub lead: usize,
    pub batched: usize,
}

impl Around {
    #[inline(always)]
    fn counter(self, index: usize) -> u32 {
        let skipped = if index < self.lead { 0 } else { self.batched };
        self.first_counter.wrapping_add((index + skipped) as u32)
    }
}

/// Writes `blocks` blocks, rounded up to whole registers: number 0, and then at most a batch from
/// `around`.
#[inline(always)]
pub fn block_zero_and_more<I: Shuffle>(
    isa: I,
    seed: Seed<'_>,
    around: Around,
    blocks: usize,
    keystream: &mut [Block],
) {
    match blocks.div_ceil(I::BLOCKS) {
        1 => frame!(isa, generate::<I, 1>(isa, seed, around, keystream)),
        2 => frame!(isa, generate::<I, 2>(isa, seed, around, keystream)),
        3 => frame!(isa, generate::<I, 3>(isa, seed, around, keystream)),
        4 => frame!(isa, generate::<I, 4>(isa, seed, around, keystream)),
        // Five states spill on x86_64, which costs less than a second chain of rounds.
        _ => frame!(isa, generate::<I, 5>(isa, seed, around, keystream)),
    }
}

/// Runs `N` states of four registers.
#[inline(always)]
fn generate<I: Shuffle, const N: usize>(
    isa: I,
    seed: Seed<'_>,
    around: Around,
    keystream: &mut [Block],
) {
    let key = first_two_blocks(seed.key);
    let nonce = isa.load_le(partial::read(seed.nonce) << 32);
    let constants = isa.load_block(&CONSTANTS.into());
    let (low, high) = (isa.load_block(&key[0]), isa.load_block(&key[1]));
    // Each state is a column here.
    let mut initial = [[constants; N], [low; N], [high; N], [nonce; N]];
    unroll!(for i in 0..N {
        let mut words = [0; 16];
        unroll!(for lane in 0..(I::BLOCKS) {
            if let Some(after_zero) = (i * I::BLOCKS + lane).checked_sub(1) {
                words[4 * lane] = around.counter(after_zero);
            }
        });
        initial[3][i] ^= isa.load_words(&words);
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
}

/// A round, after which each row turns by its count of places.
#[inline(always)]
fn round_and_turn<I: Shuffle, const N: usize>(isa: I, x: &mut State<I::V, N>, turns: [usize; 4]) {
    round::<I, N, N>(isa, x, 0);
    unroll!(for row in 0..4 {
        unroll!(for i in 0..N {
            x[row][i] = x[row][i].rotate_lanes32(turns[row]);
        });
    });
}
