//! Long bodies.
//!
//! The body moves in chunks of a few registers. Each batch of AES holds the first layer of one chunk
//! and the second layer of the chunk two before it, while the one between them is mixed.
//!
//! A chunk that ends in a tag may have fewer blocks than its registers hold. The *spare* places are
//! filled from the input that follows and processed too, and each step then undoes what they added
//! to the state. A whole chunk always follows, which overwrites their output.

mod mixer;
mod steps;

use super::body::Body;
use super::chunk::REGISTERS;
use super::masks::ChunkMasks;
use super::rounds::WideKeys;
use crate::mode::State;
use crate::position::{Position, Run};
use bitlane_simd::{Aes, Direction, Isa, frame, outline};
use bitlane_support::aes::instructions::Fused;
use mixer::{InIntegers, InVectors, Mixer, Words};
use steps::{Steps, in_and_out};

/// The fewest body blocks for which the pipeline is faster than a layer at a time.
pub const SHORTEST: usize = 24;
/// The fewest for which registers of 512 bits are faster still.
const SHORTEST_WIDEST: usize = 192;

/// Seals or opens as many whole chunks of a body as it can.
pub struct Chunks<'a, 'b, 'd, D>(pub &'a mut Body<'b, 'd, D>);

impl<D: Direction> Fused for Chunks<'_, '_, '_, D> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        if const { A::Widest::BLOCKS > A::BLOCKS } && self.0.blocks >= SHORTEST_WIDEST {
            let (body, isa) = (&mut *self.0, isa.widest());
            outline!(isa, body.take_chunks(isa));
        }
        frame!(isa, self.0.take_chunks(isa));
    }
}

impl<D: Direction> Body<'_, '_, D> {
    #[inline(always)]
    fn take_chunks<A: Aes<Narrow: Aes>>(&mut self, isa: A) {
        let (position, blocks, chunk_blocks) =
            (self.state.position, self.blocks, REGISTERS * A::BLOCKS);
        if (1..=3 * chunk_blocks).contains(&position.tau) {
            // The three chunks in flight could end in several tags, and the steps have room for one.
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
        let (aes, state, data) = (self.aes, &mut *self.state, self.data.reborrow());
        let (input_mask, output_mask) =
            in_and_out::<D, _>(state.masks.delta_m, state.masks.delta_c);
        let (keys, runs) = (&WideKeys::<A, D>::new(isa, aes), [first, second]);
        let masks = [
            &mut ChunkMasks::after(isa, input_mask, keys.first()),
            &mut ChunkMasks::after(isa, output_mask, keys.last()),
        ];
        let (input_left, output_left) = if const { A::BLOCKS > 1 && !D::DECRYPT } {
            let words = &mut Words::default();
            let mixer = InIntegers::new(isa, state.w, words);
            let steps = Steps::new(isa, aes, data, masks, mixer, state.checks);
            plan.follow(steps, keys, runs, state)
        } else {
            let chunks = &mut [[isa.zero(); REGISTERS]; 2];
            let mixer = InVectors::<_, D>::new(isa, state.w, chunks);
            let steps = Steps::new(isa, aes, data, masks, mixer, state.checks);
            plan.follow(steps, keys, runs, state)
        };

        let read = self.data.input().len() - input_left;
        let written = self.data.output().len() - output_left;
        self.data.advance_input(read);
        self.data.advance_output(written);
        (self.state.position, self.blocks) = (plan.position, plan.blocks);
    }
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
    fn follow<A: Aes<Narrow: Aes>, D: Direction, M: Mixer<A>>(
        &mut self,
        mut steps: Steps<'_, A, D, M>,
        keys: &WideKeys<A, D>,
        [mut writing, mut mixing]: [Run; 2],
        state: &mut State,
    ) -> (usize, usize) {
        let isa = steps.isa;
        frame!(isa, steps.fill(keys, [writing, mixing]));
        loop {
            if !writing.tag && !mixing.tag {
                let (blocks, tag) = (REGISTERS * A::BLOCKS, false);
                for _ in 0..self.take_whole_chunks() {
                    frame!(isa, steps.advance::<false>(keys, [Run { blocks, tag }; 3]));
                }
            }
            let Some(reading) = self.next() else { break };
            frame!(isa, steps.advance::<true>(keys, [writing, mixing, reading]));
            (writing, mixing) = (mixing, reading);
        }
        frame!(isa, steps.drain(keys, [writing, mixing], state))
    }
}
