//! Long inputs with AES instructions.
//!
//! The body moves in chunks of four registers. Each batch of AES holds the first layer of one chunk
//! and the second layer of the chunk two before it, while the one between them is mixed.
//!
//! A chunk that ends in a tag may be short. It is processed as if it were whole, and each step then
//! takes back the part of the spare blocks. A whole chunk always follows, so those blocks lie within
//! the input, and their output is overwritten.

mod masks;
mod mixer;
mod steps;

use crate::lengths::{Position, Run};
use crate::state::{Body, Chain, Header};
use bitlane_aes::internal::{Batches, Engine, Instructions, StitchedJob};
use bitlane_simd::registers::{load, sum, xor};
use bitlane_simd::{Aes, Block, Direction, Doubling, Encrypt, Isa, Narrow, Vector};
use mixer::{Mixer, Opening, Sealing};
use steps::Steps;

/// The fewest body blocks for which the pipeline is faster than stages.
pub const SHORTEST_BODY: usize = 24;
/// The same for associated data, in bytes.
pub const SHORTEST_AD: usize = 256;

type Chunk<I> = [Vector<I>; 4];

/// Room for two chunks. What the rounds leave no registers for waits in these, where LLVM's own
/// spills would copy it about.
#[derive(Default)]
#[repr(align(64))]
struct Window([Block; 16]);

impl Window {
    #[inline(always)]
    fn words(&self, block: usize) -> [u64; 2] {
        let (words, _) = self.0[block].as_chunks();
        [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])]
    }

    #[inline(always)]
    fn set_words(&mut self, block: usize, words: [u64; 2]) {
        let (places, _) = self.0[block].as_chunks_mut();
        (places[0], places[1]) = (words[0].to_le_bytes(), words[1].to_le_bytes());
    }
}

/// The XOR of the blocks of a chunk that lie past the first `blocks`.
#[inline(always)]
fn sum_of_spare<I: Isa>(isa: I, chunk: &[Block], blocks: usize) -> Narrow<I> {
    let mut sum = isa.narrow().zero();
    for block in &chunk[blocks..4 * I::BLOCKS] {
        sum ^= isa.narrow().load_block(block);
    }
    sum
}

#[inline(always)]
fn join<V>([a, b, c, d]: [V; 4], [e, f, g, h]: [V; 4]) -> [V; 8] {
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
fn split<V>([a, b, c, d, e, f, g, h]: [V; 8]) -> ([V; 4], [V; 4]) {
    ([a, b, c, d], [e, f, g, h])
}

/// Cuts a body into chunks.
struct Plan {
    chunk_blocks: usize,
    position: Position,
    blocks: usize,
}

impl Plan {
    /// Moves past all the whole chunks before the next tag, and counts them.
    #[inline(always)]
    fn take_whole_chunks(&mut self) -> usize {
        let chunks = self.blocks.min(self.position.blocks_without_tag()) / self.chunk_blocks;
        self.blocks -= self.position.advance(chunks * self.chunk_blocks).blocks;
        chunks
    }

    #[inline(always)]
    fn next(&mut self) -> Option<Run> {
        let mut position = self.position;
        let run = position.advance(self.chunk_blocks);
        let followers = if run.tag { self.chunk_blocks } else { 0 };
        if self.blocks < run.blocks + followers {
            return None;
        }
        (self.position, self.blocks) = (position, self.blocks - run.blocks);
        Some(run)
    }

    /// Runs the two chunks given and all that follow, and returns what [`Steps::drain`] does.
    #[inline(always)]
    fn follow<'a, A: Aes<Narrow: Aes>, D: Direction, M: Mixer<'a, A>, const KEYS: usize>(
        &mut self,
        mut steps: Steps<'a, A, D, M, KEYS>,
        cipher: &Batches<A, D, KEYS>,
        [mut writing, mut mixing]: [Run; 2],
        chain: &mut Chain,
    ) -> (usize, usize) {
        steps.fill(cipher, [writing, mixing]);
        loop {
            if !writing.tag && !mixing.tag {
                // Between tags, the steps have no cases to tell apart.
                let (blocks, tag) = (4 * A::BLOCKS, false);
                for _ in 0..self.take_whole_chunks() {
                    steps.advance(cipher, [Run { blocks, tag }; 3]);
                }
            }
            let Some(reading) = self.next() else { break };
            steps.advance(cipher, [writing, mixing, reading]);
            (writing, mixing) = (mixing, reading);
        }
        steps.drain(cipher, [writing, mixing], chain)
    }
}

impl<D: Direction> StitchedJob for &mut Body<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>, const KEYS: usize>(self, engine: Instructions<'_, A, KEYS>) {
        let (position, blocks, chunk_blocks) = (self.state.position, self.blocks, 4 * A::BLOCKS);
        if (1..=3 * chunk_blocks).contains(&position.tau) {
            // Several tags would be in flight at once.
            return;
        }
        let mut plan = Plan {
            chunk_blocks,
            position,
            blocks,
        };
        let (Some(first), Some(second)) = (plan.next(), plan.next()) else {
            return;
        };
        // Apart, so that LLVM can tell which of them a store reaches.
        let windows: [&mut Window; 4] = [
            &mut Window::default(),
            &mut Window::default(),
            &mut Window::default(),
            &mut Window::default(),
        ];
        let (chain, data) = (&mut *self.state.chain, self.data.reborrow());
        let (input_left, output_left) = if const { D::DECRYPT } {
            let steps = Steps::<_, D, Opening<A>, KEYS>::new(engine, chain, data, windows);
            plan.follow(steps, &engine.batches(), [first, second], chain)
        } else {
            let steps = Steps::<_, D, Sealing<A>, KEYS>::new(engine, chain, data, windows);
            plan.follow(steps, &engine.batches(), [first, second], chain)
        };

        let read = self.data.input().len() - input_left;
        let written = self.data.output().len() - output_left;
        self.data.advance_input(read);
        self.data.advance_output(written);
        (self.state.position, self.blocks) = (plan.position, plan.blocks);
    }
}

impl StitchedJob for &mut Header<'_> {
    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>, const KEYS: usize>(self, engine: Instructions<'_, A, KEYS>) {
        let isa = engine.isa();
        let (mut next, mut total) = (masks::first_chunk(isa, &self.mask), isa.zero());
        let mut latest = isa.splat(&self.mask);
        let cipher = engine.batches::<Encrypt>();
        let mut batches = self.ad.chunks_exact(16 * 8 * A::BLOCKS);
        for batch in &mut batches {
            let second = Doubling::continue_doubling(next);
            let masked = xor(
                load(isa, Block::slice_as_chunks(batch).0),
                join(next, second),
            );
            (next, latest) = (Doubling::continue_doubling(second), second[3]);
            total ^= sum(cipher.stitch(masked, |_| ()));
        }
        self.mask = isa.to_aligned(latest.slide_into(latest));
        self.sum = isa.narrow().to_aligned(isa.fold(total));
        self.ad = batches.remainder();
    }
}
