//! The chain of a keystream, in a lane.

use super::Task;
use super::schedule::{Busy, Lane};
use crate::block::body_blocks;
use crate::cipher::{Chain, ChainJob, Cipher, MAX_LANES};
use crate::mode;
use bitlane_simd::{Block, Isa, outline, registers, unroll};
use core::{marker::PhantomData, mem::take};

pub(super) struct KeystreamLane<'a, C> {
    /// The bytes that still lack their keystream: at least one.
    rest: &'a mut [u8],
    cipher: PhantomData<C>,
}

impl<'a, C: Cipher> Lane<'a, C> for KeystreamLane<'a, C> {
    #[inline(always)]
    fn start<I: Isa>(isa: I, task: Task<'a, C>) -> Option<(Self, I::V)> {
        let (rest, cipher) = (task.buffer, PhantomData);
        (!rest.is_empty()).then_some((Self { rest, cipher }, isa.load_block(task.tag)))
    }

    #[inline(always)]
    fn advance<I: Isa>(&mut self, isa: I, keystream: I::V) -> Option<I::V> {
        let rest = take(&mut self.rest);
        if rest.len() <= 16 {
            mode::add_last(isa, keystream, rest.into());
            return None;
        }
        let (block, rest) = rest.split_at_mut(16);
        mode::add_last(isa, keystream, block.into());
        self.rest = rest;
        Some(keystream)
    }

    #[inline(never)]
    fn finish_alone(self, key: &C, pending: &Block) {
        key.with_chains(FinishKeystream(pending, self.rest));
    }

    #[inline(always)]
    fn plain_turns(&self) -> usize {
        body_blocks(self.rest.len())
    }

    #[inline(always)]
    fn stretch<I: Isa>(
        isa: I,
        chain: impl Chain<I::V, 8>,
        lanes: &mut [Option<Busy<'a, C, Self>>; MAX_LANES],
        blocks: &mut [Block; MAX_LANES],
        turns: usize,
    ) {
        let mut targets: [&mut [Block]; MAX_LANES] = Default::default();
        for (target, (lane, _)) in targets.iter_mut().zip(lanes.iter_mut().flatten()) {
            let (stretch, rest) = take(&mut lane.rest).split_at_mut(16 * turns);
            (*target, lane.rest) = (Block::slice_as_chunks_mut(stretch).0, rest);
        }
        outline!(isa, {
            let narrow = isa.narrow();
            let mut state: [I::V; 8] = registers::load(isa, blocks);
            unroll!(for register in 0..8 {
                unroll!(for part in 0..(I::BLOCKS) {
                    assert!(targets[register * I::BLOCKS + part].len() == turns);
                });
            });
            #[allow(clippy::needless_range_loop, reason = "it indexes every lane")]
            for turn in 0..turns {
                unroll!(for register in 0..8 {
                    let mut keystream = [Block::default(); 2];
                    isa.store(state[register], &mut keystream);
                    unroll!(for part in 0..(I::BLOCKS) {
                        let block = &mut targets[register * I::BLOCKS + part][turn];
                        let sum = narrow.load_block(block) ^ narrow.load_block(&keystream[part]);
                        *block = narrow.to_block(sum);
                    });
                });
                state = chain.encrypt_blocks(state);
            }
            registers::store(isa, state, blocks);
        });
    }
}

struct FinishKeystream<'a>(&'a Block, &'a mut [u8]);

impl ChainJob for FinishKeystream<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, one: impl Chain<I::V, 1>, _: impl Chain<I::V, 2>) {
        mode::add_keystream(isa, one, isa.load_block(self.0), self.1.into());
    }
}
