//! Batches of blocks, with one word of every block in each register.

use super::rounds::{State, round};
use super::{BLOCK_LEN, COUNTER, DOUBLE_ROUNDS, Seed};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Isa, Shuffle, arithmetic::Arithmetic, frame, registers, reload, unroll};

#[inline(always)]
pub const fn batch_len<I: Isa>() -> usize {
    4 * I::BLOCKS * BLOCK_LEN
}

/// Adds the keystream from block number `counter` on to whole batches.
#[inline(always)]
pub fn apply_keystream<I: Shuffle>(
    isa: I,
    seed: Seed<'_>,
    counter: u32,
    mut batches: InOutBuf<'_, '_, Block>,
) {
    let words = seed.state(counter);
    let mut initial = [[isa.zero(); 4]; 4];
    unroll!(for row in 0..4 {
        unroll!(for column in 0..4 {
            initial[row][column] = isa.repeat_word(words[4 * row + column]);
        });
    });
    // The halves of a wide register take alternate blocks, which is how they are stored.
    let offsets = if I::BLOCKS == 1 {
        isa.load_words(&[0, 1, 2, 3])
    } else {
        isa.load_words(&[0, 2, 4, 6, 1, 3, 5, 7])
    };
    initial[COUNTER / 4][0] = initial[COUNTER / 4][0].add32(offsets);

    // Only the first column holds the counter, so all batches share the first round of the others.
    let mut started = initial;
    frame!(isa, round::<I, 4>(isa, &mut started, 0));

    while batches.len() >= 16 * I::BLOCKS {
        let (batch, rest) = batches.split_at(16 * I::BLOCKS);
        let mut x = *reload(&started);
        unroll!(for row in 0..4 {
            x[row][0] = reload(&initial)[row][0];
        });
        frame!(isa, round::<I, 1>(isa, &mut x, 0));
        for double_round in 1.. {
            frame!(isa, round::<I, 4>(isa, &mut x, 1));
            if double_round == DOUBLE_ROUNDS {
                break;
            }
            frame!(isa, round::<I, 4>(isa, &mut x, 0));
        }
        frame!(isa, finish(isa, x, reload(&initial), batch));

        let counters = &mut initial[COUNTER / 4][0];
        *counters = counters.add32(isa.repeat_word(4 * I::BLOCKS as u32));
        batches = rest;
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
