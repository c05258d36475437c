//! Many blocks at once: each word of the state has a register, and each block a 32-bit lane of it.

use super::rounds::{State, round};
use super::{COUNTER, DOUBLE_ROUNDS, Seed};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Shuffle, arithmetic::Arithmetic};
use bitlane_simd::{frame, outline, pointer_barrier, registers, table, unroll};

/// A keystream, in batches that fill sixteen registers. Its fields are read through barriers, so
/// that they stay in memory and leave the registers to the batch.
pub struct Batches<I: Shuffle> {
    isa: I,
    initial: State<I::V>,
    /// `initial` after one round. Only its first column depends on the counter, so the other three
    /// serve every batch.
    after_first_round: State<I::V>,
}

impl<I: Shuffle> Batches<I> {
    /// The 16-byte blocks in a batch.
    pub const BLOCKS: usize = 16 * I::BLOCKS;

    #[inline(always)]
    pub fn new(isa: I, seed: Seed<'_>) -> Self {
        let mut initial = [[isa.zero(); 4]; 4];
        unroll!(for row in 0..4 {
            unroll!(for column in 0..4 {
                initial[row][column] = isa.repeat_word(seed.word(4 * row + column));
            });
        });
        // Consecutive counters go to the same lane of each 128 bits, so that `finish` ends up with
        // the keystream in order.
        let offsets = const { &table!(for i in 0..16 => (i % 4 * I::BLOCKS + i / 4) as u32) };
        initial[COUNTER / 4][0] = initial[COUNTER / 4][0].add32(isa.load_words(offsets));

        let mut after_first_round = initial;
        frame!(isa, round::<I, 4, _>(isa, &mut after_first_round, false));
        Self {
            isa,
            initial,
            after_first_round,
        }
    }

    /// XORs the keystream of `seed` into `text`, which is whole batches.
    #[inline(always)]
    pub fn apply(isa: I, seed: Seed<'_>, mut text: InOutBuf<'_, '_, Block>) {
        outline!(isa, {
            let mut batches = Self::new(isa, seed);
            for start in (0..text.len()).step_by(Self::BLOCKS) {
                let x = batches.rounds(|_| ());
                batches.finish(x, text.reborrow().split_at(start).1);
            }
        });
    }

    /// The next batch's state after its twenty rounds. After each round but the first, `between` is
    /// called with whether that was a diagonal round.
    #[inline(always)]
    pub fn rounds(&self, mut between: impl FnMut(bool)) -> State<I::V> {
        let (isa, mut x) = (self.isa, *pointer_barrier(&self.after_first_round));
        unroll!(for row in 0..4 {
            x[row][0] = pointer_barrier(&self.initial)[row][0];
        });
        frame!(isa, round::<I, 1, _>(isa, &mut x, false));
        for double_round in 1.. {
            frame!(isa, round::<I, 4, _>(isa, &mut x, true));
            between(true);
            if double_round == DOUBLE_ROUNDS {
                break;
            }
            frame!(isa, round::<I, 4, _>(isa, &mut x, false));
            between(false);
        }
        x
    }

    /// Adds the initial state to `x`, sorts the words into blocks, XORs those into the first batch of
    /// `text`, and steps the counters.
    #[inline(always)]
    pub fn finish(&mut self, mut x: State<I::V>, text: InOutBuf<'_, '_, Block>) {
        let (isa, mut batch) = (self.isa, text.split_at(Self::BLOCKS).0);
        let initial = pointer_barrier(&self.initial);
        unroll!(for row in 0..4 {
            frame!(isa, {
                unroll!(for column in 0..4 {
                    x[row][column] = x[row][column].add32(initial[row][column]);
                });
                x[row] = isa.transpose_words(x[row]);
            });
        });
        unroll!(for i in 0..4 {
            frame!(isa, {
                let keystream = Arithmetic::unzip_blocks([x[0][i], x[1][i], x[2][i], x[3][i]]);
                let input = registers::load(isa, &batch.get_in()[4 * I::BLOCKS * i..]);
                let output = &mut batch.get_out()[4 * I::BLOCKS * i..];
                registers::store(isa, registers::xor(keystream, input), output);
            });
        });
        let counters = &mut self.initial[COUNTER / 4][0];
        *counters = counters.add32(isa.repeat_word(4 * I::BLOCKS as u32));
    }
}
