//! The chain of a keystream, in a lane.

use super::Task;
use super::schedule::Lane;
use crate::block::{add_to_last, body_blocks};
use crate::cipher::{Chain, ChainJob, Cipher, MAX_LANES};
use crate::mode;
use bitlane_simd::{Block, Isa, unroll, unroll_rounds};
use core::{marker::PhantomData, mem::take};

pub(super) struct KeystreamLane<'a, C> {
    /// It is not empty.
    message: &'a mut [u8],
    /// How many of its blocks have had their keystream. The last has not.
    done: usize,
    cipher: PhantomData<C>,
}

impl<'a, C: Cipher> Lane<'a, C> for KeystreamLane<'a, C> {
    #[inline(always)]
    fn start<I: Isa>(isa: I, task: Task<'a, C>) -> Option<(Self, I::V)> {
        let lane = Self {
            message: task.buffer,
            done: 0,
            cipher: PhantomData,
        };
        (!lane.message.is_empty()).then_some((lane, isa.load_block(task.tag)))
    }

    #[inline(always)]
    fn advance<I: Isa>(&mut self, isa: I, keystream: I::V) -> Option<I::V> {
        let start = 16 * self.done;
        let Some((block, [_, ..])) = self.message[start..].split_first_chunk_mut::<16>() else {
            add_to_last(isa, keystream, self.message);
            return None;
        };
        *block = isa.to_block(isa.load_block((&*block).into()) ^ keystream).0;
        self.done += 1;
        Some(keystream)
    }

    #[inline(never)]
    fn finish_alone(self, key: &C, pending: &Block) {
        let rest = &mut self.message[16 * self.done..];
        key.with_chains(FinishKeystream(pending, rest));
    }

    #[inline(always)]
    fn plain_turns(&self) -> usize {
        body_blocks(self.message.len()) - self.done
    }

    type Stretch = &'a mut [Block];

    #[inline(always)]
    fn skip(&mut self, turns: usize) -> &'a mut [Block] {
        let end = 16 * (self.done + turns);
        let passed = self.message.split_off_mut(..end).unwrap_or_default();
        &mut Block::slice_as_chunks_mut(passed).0[take(&mut self.done)..]
    }

    #[inline(always)]
    fn stretch<I: Isa>(
        isa: I,
        chain: impl Chain<I::V, 8>,
        keystream: [I::V; 8],
        stretches: &mut [&mut [Block]; MAX_LANES],
        turns: usize,
    ) -> [I::V; 8] {
        // Spares the loop its checks.
        unroll_rounds!(for lane in 0..(8 * I::BLOCKS) {
            assert!(stretches[lane].len() == turns);
        });
        scatter(isa, keystream, stretches, 0);
        let mut state = chain.pack(keystream);
        for turn in 1..turns {
            state = chain.encrypt(state);
            scatter(isa, chain.unpack(state), stretches, turn);
        }
        chain.unpack(chain.encrypt(state))
    }
}

/// Adds `keystream` to block number `turn` of every lane.
#[inline(always)]
fn scatter<I: Isa>(
    isa: I,
    keystream: [I::V; 8],
    stretches: &mut [&mut [Block]; MAX_LANES],
    turn: usize,
) {
    let narrow = isa.narrow();
    unroll!(for register in 0..8 {
        let mut parts = [Block::default(); 2];
        isa.store(keystream[register], &mut parts);
        unroll!(for part in 0..(I::BLOCKS) {
            let block = &mut stretches[register * I::BLOCKS + part][turn];
            *block = narrow.to_block(narrow.load_block(block) ^ narrow.load_block(&parts[part]));
        });
    });
}

struct FinishKeystream<'a>(&'a Block, &'a mut [u8]);

impl ChainJob for FinishKeystream<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, one: impl Chain<I::V, 1>, _: impl Chain<I::V, 2>) {
        mode::add_keystream(isa, one, isa.load_block(self.0), self.1.into());
    }
}
