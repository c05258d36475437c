//! The chain of a tag, in a lane.

use super::Task;
use super::across::gather;
use super::schedule::Lane;
use crate::block::{body, end_string, last_len, read_last};
use crate::cipher::{Chain, ChainJob, Cipher, MAX_LANES};
use crate::mode;
use aead::{Error, Result};
use bitlane_simd::{Block, Isa};
use bitlane_support::verdict::{declassify, tags_match};
use core::{marker::PhantomData, mem::replace, mem::take};

pub(super) struct TagLane<'a, C> {
    /// The current string. It is empty only if `next` is too.
    string: &'a [u8],
    /// What is left of its blocks before the last.
    body: &'a [Block],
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
        let [string, next] = match strings {
            [[], next] => [next, &[]],
            strings => strings,
        };
        let lane = Self {
            string,
            body: body(string),
            next,
            tag: task.tag,
            verdict: task.verdict,
            cipher: PhantomData,
        };
        Some((lane, pending))
    }

    #[inline(always)]
    fn advance<I: Isa>(&mut self, isa: I, encrypted: I::V) -> Option<I::V> {
        if let Some(block) = self.body.split_off_first() {
            Some(encrypted ^ isa.load_block(block))
        } else if self.string.is_empty() {
            self.deliver(&isa.to_block(encrypted));
            None
        } else {
            let ended = replace(&mut self.string, take(&mut self.next));
            self.body = body(self.string);
            let sum = encrypted ^ read_last(isa, ended);
            Some(end_string(isa, sum, last_len(ended.len())))
        }
    }

    #[inline(never)]
    fn finish_alone(mut self, key: &C, pending: &Block) {
        let rest = &self.string[16 * (body(self.string).len() - self.body.len())..];
        self.deliver(&key.with_chains(FinishTag(pending, [rest, self.next])));
    }

    #[inline(always)]
    fn plain_turns(&self) -> usize {
        self.body.len()
    }

    type Stretch = &'a [Block];

    #[inline(always)]
    fn skip(&mut self, turns: usize) -> &'a [Block] {
        let (passed, rest) = self.body.split_at(turns);
        self.body = rest;
        passed
    }

    #[inline(always)]
    fn stretch<I: Isa>(
        isa: I,
        chain: impl Chain<I::V, 8>,
        encrypted: [I::V; 8],
        stretches: &mut [&[Block]; MAX_LANES],
        turns: usize,
    ) -> [I::V; 8] {
        let mut state = chain.pack(encrypted);
        for turn in 0..turns {
            state = chain.encrypt(chain.add(state, gather(isa, stretches, turn)));
        }
        chain.unpack(state)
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
