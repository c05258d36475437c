//! The chain of a tag, in a lane.

use super::Task;
use super::schedule::{Busy, Lane};
use crate::block::{body_blocks, end_string, read};
use crate::cipher::{Chain, ChainJob, Cipher, MAX_LANES};
use crate::mode;
use aead::{Error, Result};
use bitlane_simd::{Block, Isa, outline, registers, unroll};
use bitlane_support::verdict::{declassify, tags_match};
use core::{marker::PhantomData, mem::take};

pub(super) struct TagLane<'a, C> {
    /// What is left of the current string. It is empty only if `next` is too.
    rest: &'a [u8],
    next: &'a [u8],
    tag: &'a mut Block,
    verdict: Option<&'a mut Result<()>>,
    cipher: PhantomData<C>,
}

impl<C> TagLane<'_, C> {
    #[inline(always)]
    fn deliver(&mut self, computed: &Block) {
        match &mut self.verdict {
            None => *self.tag = *computed,
            Some(verdict) => {
                let authentic = declassify(tags_match(computed, self.tag));
                **verdict = if authentic { Ok(()) } else { Err(Error) };
            }
        }
    }
}

impl<'a, C: Cipher> Lane<'a, C> for TagLane<'a, C> {
    #[inline(always)]
    fn start<I: Isa>(isa: I, task: Task<'a, C>) -> Option<(Self, I::V)> {
        let (pending, strings) = mode::begin(isa, &task.key.first_blocks, task.header, task.buffer);
        let [rest, next] = match strings {
            [[], next] => [next, &[]],
            strings => strings,
        };
        let lane = Self {
            rest,
            next,
            tag: task.tag,
            verdict: task.verdict,
            cipher: PhantomData,
        };
        Some((lane, pending))
    }

    #[inline(always)]
    fn advance<I: Isa>(&mut self, isa: I, encrypted: I::V) -> Option<I::V> {
        if let Some((block, rest @ [_, ..])) = self.rest.split_first_chunk::<16>() {
            self.rest = rest;
            Some(encrypted ^ isa.load_block(block.into()))
        } else if self.rest.is_empty() {
            self.deliver(&isa.to_block(encrypted));
            None
        } else {
            let last = self.rest;
            self.rest = take(&mut self.next);
            Some(end_string(isa, encrypted ^ read(isa, last), last.len()))
        }
    }

    #[inline(never)]
    fn finish_alone(mut self, key: &C, pending: &Block) {
        self.deliver(&key.with_chains(FinishTag(pending, [self.rest, self.next])));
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
        let mut sources: [&[Block]; MAX_LANES] = [&[]; MAX_LANES];
        for (source, (lane, _)) in sources.iter_mut().zip(lanes.iter_mut().flatten()) {
            let (stretch, rest) = lane.rest.split_at(16 * turns);
            (*source, lane.rest) = (Block::slice_as_chunks(stretch).0, rest);
        }
        outline!(isa, {
            let mut state: [I::V; 8] = registers::load(isa, blocks);
            unroll!(for register in 0..8 {
                unroll!(for part in 0..(I::BLOCKS) {
                    assert!(sources[register * I::BLOCKS + part].len() == turns);
                });
            });
            #[allow(clippy::needless_range_loop, reason = "it indexes every lane")]
            for turn in 0..turns {
                unroll!(for register in 0..8 {
                    let mut gathered = [Block::default(); 2];
                    unroll!(for part in 0..(I::BLOCKS) {
                        gathered[part] = sources[register * I::BLOCKS + part][turn];
                    });
                    state[register] ^= isa.load(&gathered);
                });
                state = chain.encrypt_blocks(state);
            }
            registers::store(isa, state, blocks);
        });
    }
}

struct FinishTag<'a>(&'a Block, [&'a [u8]; 2]);

impl ChainJob for FinishTag<'_> {
    type Output = Block;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, one: impl Chain<I::V, 1>, _: impl Chain<I::V, 2>) -> Block {
        isa.to_block(mode::finish_tag(isa, one, (isa.load_block(self.0), self.1)))
    }
}
