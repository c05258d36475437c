//! Long inputs with AES instructions.
//!
//! The body moves in chunks of four registers. Each batch of AES holds the first layer of one chunk
//! and the second layer of the chunk two before it, while the one between them is mixed.
//!
//! A chunk that ends in a tag may be short. It is processed as if it were whole, and each step then
//! takes back the part of the spare blocks. A whole chunk always follows, so those blocks lie within
//! the input, and their output is overwritten.

mod masks;
mod steps;

use crate::lengths::{Position, Run};
use crate::state::{Body, Header};
use aead::array::Array;
use bitlane_aes::internal::{Engine, Instructions, StitchedJob};
use bitlane_simd::registers::{load, store, sum, xor};
use bitlane_simd::{Aes, Block, Direction, Encrypt, Isa, Vector, frame};
use masks::Masks;
use steps::Steps;

/// The fewest body blocks for which the pipeline is faster than stages.
pub const SHORTEST_BODY: usize = 48;
/// The same for associated data, in bytes.
pub const SHORTEST_AD: usize = 256;

type Chunk<I> = [Vector<I>; 4];

/// The blocks of some registers, to be indexed at run time.
#[inline(always)]
fn spill<I: Isa, const N: usize>(isa: I, registers: [I::V; N]) -> Array<Block, I::EightRegisters> {
    let mut blocks = Array::default();
    store(isa, registers, &mut blocks);
    blocks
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
}

impl<D: Direction> StitchedJob for &mut Body<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>, const KEYS: usize>(self, engine: Instructions<'_, A, KEYS>) {
        let (isa, chunk_blocks) = (engine.isa(), 4 * A::BLOCKS);
        let (position, blocks) = (self.state.position, self.blocks);
        if (1..=3 * chunk_blocks).contains(&position.tau) {
            // Several tags would be in flight at once.
            return;
        }
        let mut plan = Plan {
            chunk_blocks,
            position,
            blocks,
        };
        let (Some(mut writing), Some(mut mixing)) = (plan.next(), plan.next()) else {
            return;
        };
        let mut steps = Steps::<_, D, KEYS>::new(engine, &self.state.chain, self.data.reborrow());

        let cipher = engine.batches::<D>();
        let first_two = join(
            frame!(isa, steps.read(writing)),
            frame!(isa, steps.read(mixing)),
        );
        let (first, unmixed) = split(cipher.stitch(first_two, |_| ()));
        let mixed = frame!(isa, steps.mix(first, writing));

        let mut in_flight = (mixed, unmixed);
        loop {
            if !writing.tag && !mixing.tag {
                // Between tags, the steps have no cases to tell apart.
                let whole = Run {
                    blocks: chunk_blocks,
                    tag: false,
                };
                for _ in 0..plan.take_whole_chunks() {
                    in_flight = steps.advance(&cipher, in_flight, whole, whole, whole);
                }
            }
            let Some(reading) = plan.next() else { break };
            in_flight = steps.advance(&cipher, in_flight, reading, mixing, writing);
            (writing, mixing) = (mixing, reading);
        }

        let (mixed, unmixed) = in_flight;
        let last_two = join(mixed, frame!(isa, steps.mix(unmixed, mixing)));
        let (second_last, last) = split(cipher.stitch(last_two, |_| ()));
        frame!(isa, steps.write(second_last, writing));
        frame!(isa, steps.write(last, mixing));

        let (input_left, output_left) = steps.finish(&mut self.state.chain);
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
        let (mut masks, mut total) = (Masks::after(isa, &self.mask), isa.zero());
        let cipher = engine.batches::<Encrypt>();
        let mut batches = self.ad.chunks_exact(16 * 8 * A::BLOCKS);
        for batch in &mut batches {
            let batch_masks = join(masks.pass_chunk(), masks.pass_chunk());
            let masked = xor(load(isa, Block::slice_as_chunks(batch).0), batch_masks);
            total ^= sum(cipher.stitch(masked, |_| ()));
        }
        self.sum = isa.narrow().to_aligned(isa.fold(total));
        (self.ad, self.mask) = (batches.remainder(), masks.latest());
    }
}
