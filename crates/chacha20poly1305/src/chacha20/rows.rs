//! A few blocks at once: each row of the state has a register, and each block 128 bits of it.

use super::mixed::{MIXED, Mixed};
use super::rounds::{State, round, step_of};
use super::{CONSTANTS, DOUBLE_ROUNDS, Seed};
use aead::inout::InOutBuf;
use bitlane_simd::target::FEW_REGISTERS;
use bitlane_simd::{Block, Shuffle, arithmetic::Arithmetic, frame, outline, registers, unroll};
use bitlane_support::partial;

/// How a text's 64-byte blocks are shared out: a `lead` is computed here, the next `batched` are
/// computed in batches, and the rest here again.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// The counter of one more block, which comes before the text's.
    pub first: u32,
    pub lead: usize,
    pub batched: usize,
}

impl Layout {
    /// The counter of block `i` among those outside the batches.
    #[inline(always)]
    pub fn counter(self, seed: Seed<'_>, i: usize) -> u32 {
        let Some(index) = i.checked_sub(1) else {
            return self.first;
        };
        let skipped = if index < self.lead { 0 } else { self.batched };
        seed.skip(index + skipped).counter
    }
}

/// Writes at least `count` blocks of keystream: block number `layout.first`, and then those of `seed`
/// that are outside the batches. They must fit twenty registers, or 24 if the batches are [`MIXED`].
///
/// A call adds 5% to a short message's time, so this is inlined. Only the code for four and five states
/// is shared between the callers, and only if the batches are not mixed.
#[inline(always)]
pub fn keystream<I: Shuffle>(
    isa: I,
    seed: Seed<'_>,
    layout: Layout,
    count: usize,
    output: &mut [Block],
) {
    if const { MIXED } {
        return match count {
            1 => frame!(isa, generate::<I, 1>(isa, seed, layout, output)),
            2 => frame!(isa, generate::<I, 2>(isa, seed, layout, output)),
            3 => frame!(isa, generate::<I, 3>(isa, seed, layout, output)),
            4 => frame!(isa, generate::<I, 4>(isa, seed, layout, output)),
            5 => frame!(isa, Mixed::<I, 1>::generate(isa, seed, layout, output)),
            _ => frame!(isa, Mixed::<I, 2>::generate(isa, seed, layout, output)),
        };
    }
    match count.div_ceil(I::BLOCKS) {
        1 => frame!(isa, generate::<I, 1>(isa, seed, layout, output)),
        2 => frame!(isa, generate::<I, 2>(isa, seed, layout, output)),
        3 => frame!(isa, generate::<I, 3>(isa, seed, layout, output)),
        4 => outline!(isa, generate::<I, 4>(isa, seed, layout, output)),
        // Five states do not fit sixteen registers, but spills cost less than a second pass.
        _ => outline!(isa, generate::<I, 5>(isa, seed, layout, output)),
    }
}

/// Runs `N` states of four registers.
#[inline(always)]
fn generate<I: Shuffle, const N: usize>(
    isa: I,
    seed: Seed<'_>,
    layout: Layout,
    output: &mut [Block],
) {
    let mut initial = states::<I, N>(isa, seed.key, isa.load_le(partial::read(seed.nonce) << 32));
    unroll!(for i in 0..N {
        let mut words = [0; 16];
        unroll!(for lane in 0..(I::BLOCKS) {
            words[4 * lane] = layout.counter(seed, i * I::BLOCKS + lane);
        });
        initial[3][i] ^= isa.load_words(&words);
    });

    let x = twenty_rounds(isa, initial);
    unroll!(for i in 0..N {
        let mut rows = [isa.zero(); 4];
        unroll!(for row in 0..4 {
            rows[row] = x[row][i].add32(initial[row][i]);
        });
        let blocks = &mut output[4 * I::BLOCKS * i..];
        registers::store(isa, Arithmetic::unzip_blocks(rows), blocks);
    });
}

/// XORs the first block of `seed` into `text`, in registers of 128 bits.
#[inline(always)]
pub fn apply_one<I: Shuffle>(isa: I, seed: Seed<'_>, mut text: InOutBuf<'_, '_, Block>) {
    let last_row = [seed.word(12), seed.word(13), seed.word(14), seed.word(15)];
    let initial = states::<I, 1>(isa, seed.key, isa.load_words(&last_row));
    let x = twenty_rounds(isa, initial);
    unroll!(for row in 0..4 {
        let sum = x[row][0].add32(initial[row][0]) ^ isa.load_block(&text.get_in()[row]);
        text.get_out()[row] = isa.to_block(sum);
    });
}

/// [`words::hchacha20`](super::words::hchacha20), in registers of one block.
#[inline(always)]
pub fn hchacha20<I: Shuffle>(isa: I, key: &[u8; 32], input: &Block, subkey: &mut [u8; 32]) {
    let x = twenty_rounds(isa, states::<I, 1>(isa, key, isa.load_block(input)));
    let halves = Block::slice_as_chunks_mut(subkey).0;
    (halves[0], halves[1]) = (isa.to_block(x[0][0]), isa.to_block(x[3][0]));
}

/// `N` equal initial states (section 2.3), each a column of the result.
#[inline(always)]
pub fn states<I: Shuffle, const N: usize>(
    isa: I,
    key: &[u8; 32],
    last_row: I::V,
) -> State<I::V, N> {
    let key = Block::slice_as_chunks(key).0;
    let constants = isa.load_block(&CONSTANTS.into());
    let (low, high) = (isa.load_block(&key[0]), isa.load_block(&key[1]));
    [[constants; N], [low; N], [high; N], [last_row; N]]
}

#[inline(always)]
fn twenty_rounds<I: Shuffle, const N: usize>(isa: I, mut x: State<I::V, N>) -> State<I::V, N> {
    for _ in 0..DOUBLE_ROUNDS {
        frame!(isa, round_and_rotate::<I, N>(isa, &mut x, false));
        frame!(isa, round_and_rotate::<I, N>(isa, &mut x, true));
    }
    x
}

#[inline(always)]
fn round_and_rotate<I: Shuffle, const N: usize>(isa: I, x: &mut State<I::V, N>, diagonal: bool) {
    if const { N == 5 && FEW_REGISTERS && !I::HAS_32_REGISTERS } {
        // In two groups, so that the words which LLVM spills are not those that it needs next.
        unroll!(for step in 0..4 {
            step_of::<I, 2, N>(isa, x, false, 0, step);
        });
        unroll!(for step in 0..4 {
            step_of::<I, 3, N>(isa, x, false, 2, step);
        });
    } else {
        round::<I, N, N>(isa, x, false);
    }
    rotate::<I, N>(x, diagonal);
}

/// Rotates three rows, which turns the diagonals into columns, or back after a `diagonal` round. The
/// second row is the last to be ready, so it is the one that stays.
#[inline(always)]
pub fn rotate<I: Shuffle, const N: usize>(x: &mut State<I::V, N>, diagonal: bool) {
    let places = if diagonal { [3, 0, 1, 2] } else { [1, 0, 3, 2] };
    unroll!(for row in 0..4 {
        unroll!(for i in 0..N {
            x[row][i] = x[row][i].rotate_lanes32(places[row]);
        });
    });
}
