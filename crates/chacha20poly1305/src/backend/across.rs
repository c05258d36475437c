//! Batches of blocks, with one word of every block in each register.

use super::rounds::{State, round};
use super::{BLOCK_LEN, COUNTER, DOUBLE_ROUNDS, Seed};
use crate::poly1305::{Accumulator, limbs64::Limbs64};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Isa, Shuffle, arithmetic::Arithmetic};
use bitlane_simd::{frame, pointer_barrier, registers, table, unroll};
use bitlane_support::authenticated::Call;

/// Whether Poly1305 runs between the rounds. They wait for each other, and on x86_64 leave the
/// integer units time for all of it, unless they are 512 bits wide. Small Arm cores multiply too slowly.
#[inline(always)]
pub const fn hashes<I: Isa>() -> bool {
    cfg!(target_arch = "x86_64") && I::BLOCKS < 4
}

#[inline(always)]
pub const fn batch_len<I: Isa>() -> usize {
    4 * I::BLOCKS * BLOCK_LEN
}

/// Adds the keystream from block number `counter` on to the whole batches that follow `sealed` blocks
/// of ciphertext. Returns `hash` after some of the ciphertext, and how many blocks that is.
#[inline(always)]
pub fn crypt<I: Shuffle>(
    isa: I,
    call: Call,
    seed: Seed<'_>,
    counter: u32,
    mut hash: Limbs64,
    mut batches: InOutBuf<'_, '_, Block>,
    sealed: usize,
) -> (Limbs64, usize) {
    let words = seed.state(counter);
    let mut initial = [[isa.zero(); 4]; 4];
    unroll!(for row in 0..4 {
        unroll!(for column in 0..4 {
            initial[row][column] = isa.repeat_word(words[4 * row + column]);
        });
    });
    // The parts of a wide register take the blocks in turn, which is how they are stored.
    let offsets =
        isa.load_words(const { &table!(for i in 0..16 => (i % 4 * I::BLOCKS + i / 4) as u32) });
    initial[COUNTER / 4][0] = initial[COUNTER / 4][0].add32(offsets);

    // Only the first column holds the counter, so all batches share the first round of the others.
    let mut started = initial;
    frame!(isa, round::<I, 4, _>(isa, &mut started, 0));

    let (batch_blocks, mut hashed) = (16 * I::BLOCKS, 0);
    for first in (sealed..batches.len()).step_by(batch_blocks) {
        let mut x = *pointer_barrier(&started);
        unroll!(for row in 0..4 {
            x[row][0] = pointer_barrier(&initial)[row][0];
        });
        let ciphertext = match call {
            Call::Open => batches.get_in(),
            Call::Seal => batches.get_out(),
        };
        let ready = match call {
            _ if !hashes::<I>() => 0,
            Call::Open => first + batch_blocks,
            Call::Seal => first,
        };
        rounds(isa, &mut x, &mut hash, &ciphertext[hashed..ready]);
        hashed = ready;
        let batch = batches.reborrow().split_at(first).1;
        frame!(
            isa,
            finish(
                isa,
                x,
                pointer_barrier(&initial),
                batch.split_at(batch_blocks).0
            )
        );

        let counters = &mut initial[COUNTER / 4][0];
        *counters = counters.add32(isa.repeat_word(4 * I::BLOCKS as u32));
    }
    (hash, hashed)
}

/// The rounds of a batch, but for the first round of three columns, with a batch of the hash or
/// fewer whole blocks of ChaCha20.
#[inline(always)]
fn rounds<I: Shuffle>(isa: I, x: &mut State<I::V>, hash: &mut Limbs64, mut blocks: &[Block]) {
    let [after_columns, after_diagonals] = [I::BLOCKS - 1, I::BLOCKS];
    let between = DOUBLE_ROUNDS * (after_columns + after_diagonals) - after_columns;
    let left_over = (16 * I::BLOCKS).saturating_sub(between);
    absorb::<I>(hash, &mut blocks, left_over / 2);
    frame!(isa, round::<I, 1, _>(isa, x, 0));
    for double_round in 1.. {
        frame!(isa, round::<I, 4, _>(isa, x, 1));
        absorb::<I>(hash, &mut blocks, after_diagonals);
        if double_round == DOUBLE_ROUNDS {
            break;
        }
        frame!(isa, round::<I, 4, _>(isa, x, 0));
        absorb::<I>(hash, &mut blocks, after_columns);
    }
    absorb::<I>(hash, &mut blocks, left_over.div_ceil(2));
    debug_assert!(blocks.is_empty());
}

#[inline(always)]
fn absorb<I: Isa>(hash: &mut Limbs64, blocks: &mut &[Block], count: usize) {
    if const { hashes::<I>() }
        && let Some((now, later)) = blocks.split_at_checked(count)
    {
        hash.absorb(now);
        *blocks = later;
    }
}

/// Adds the initial state, sorts the words into blocks, and adds those to `batch`.
#[inline(always)]
fn finish<I: Shuffle>(
    isa: I,
    mut x: State<I::V>,
    initial: &State<I::V>,
    mut batch: InOutBuf<'_, '_, Block>,
) {
    unroll!(for row in 0..4 {
        unroll!(for column in 0..4 {
            x[row][column] = x[row][column].add32(initial[row][column]);
        });
        x[row] = isa.transpose_words(x[row]);
    });
    unroll!(for i in 0..4 {
        let keystream = Arithmetic::unzip_blocks([x[0][i], x[1][i], x[2][i], x[3][i]]);
        let place = 4 * I::BLOCKS * i;
        let sum = registers::xor(keystream, registers::load(isa, &batch.get_in()[place..]));
        registers::store(isa, sum, &mut batch.get_out()[place..]);
    });
}
