//! The chain of a keystream, in a lane.

use super::Task;
use super::across::{gather, scatter};
use super::schedule::Lane;
use crate::block::{add_to_last, body_blocks};
use crate::cipher::{Chain, ChainJob, Cipher, MAX_LANES};
use crate::mode;
use bitlane_simd::{Block, Cursors, Isa, registers};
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
        let (passed, rest) = take(&mut self.message).split_at_mut(end);
        self.message = rest;
        &mut Block::slice_as_chunks_mut(passed).0[take(&mut self.done)..][..turns]
    }

    #[inline(always)]
    fn stretch<I: Isa>(
        isa: I,
        chain: impl Chain<I::V, 8>,
        keystream: [I::V; 8],
        stretches: &mut [&mut [Block]; MAX_LANES],
        turns: usize,
    ) -> [I::V; 8] {
        let mut state = chain.pack(keystream);
        for turn in 0..turns {
            let sums = registers::xor(gather(isa, stretches, turn), chain.unpack(state));
            scatter(isa, sums, stretches, turn);
            state = chain.encrypt(state);
        }
        chain.unpack(state)
    }
}

struct FinishKeystream<'a>(&'a Block, &'a mut [u8]);

impl ChainJob for FinishKeystream<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, one: impl Chain<I::V, 1>, _: impl Chain<I::V, 2>) {
        let data = Cursors::of(self.1.into());
        mode::add_keystream(isa, one, isa.load_block(self.0), data);
    }
}
