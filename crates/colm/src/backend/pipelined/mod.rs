//! Long inputs with AES instructions.
//!
//! The body moves in chunks of a few registers. Each batch of AES holds the first layer of one chunk
//! and the second layer of the chunk two before it, while the one between them is mixed.
//!
//! A chunk that ends in a tag may be short. It is processed as if it were whole, and each step then
//! takes back the part of the spare blocks. A whole chunk always follows, so those blocks lie within
//! the input, and their output is overwritten.

mod masks;
mod mixer;
mod steps;

use crate::lengths::{Position, Run};
use crate::mask::in_and_out;
use crate::state::{Body, Chain, Header};
use aead::array::Array;
use bitlane_aes::internal::{Engine, Instructions, STITCHED_REGISTERS, Stitched, StitchedJob};
use bitlane_simd::registers::{load, store, sum, xor};
use bitlane_simd::{
    Aes, Block, Direction, Doubling, Encrypt, Isa, Narrow, Vector, frame, outline, pointer_barrier,
    unroll,
};
use masks::Masks;
use mixer::{InIntegers, InVectors, Mixer, Words};
use steps::Steps;

/// The fewest body blocks for which the pipeline is faster than stages.
pub const SHORTEST_BODY: usize = 24;
/// The fewest for which registers of 512 bits are faster still.
const SHORTEST_WIDEST_BODY: usize = 192;
/// The fewest bytes of associated data for the pipeline.
pub const SHORTEST_AD: usize = 256;
const SHORTEST_WIDEST_AD: usize = 2048;

/// The registers of a chunk.
const REGISTERS: usize = STITCHED_REGISTERS / 2;

type Chunk<I> = [Vector<I>; REGISTERS];

/// With wide registers, what the rounds leave no room for stays in its place in memory. LLVM's own
/// spills would copy it about.
#[inline(always)]
fn held<I: Isa, T>(value: &T) -> &T {
    if I::BLOCKS > 1 {
        pointer_barrier(value)
    } else {
        value
    }
}

/// The blocks of some registers, to be indexed at run time.
#[inline(always)]
fn spill<I: Isa, const N: usize>(isa: I, registers: [I::V; N]) -> Array<Block, I::EightRegisters> {
    let mut blocks = Array::default();
    store(isa, registers, &mut blocks);
    blocks
}

/// The XOR of the blocks of a chunk that lie past the first `blocks`.
#[inline(always)]
fn sum_of_spare<I: Isa>(isa: I, chunk: &[Block], blocks: usize) -> Narrow<I> {
    let mut sum = isa.narrow().zero();
    for block in &chunk[blocks..REGISTERS * I::BLOCKS] {
        sum ^= isa.narrow().load_block(block);
    }
    sum
}

#[inline(always)]
fn join<V: Copy>(first: [V; REGISTERS], second: [V; REGISTERS]) -> [V; STITCHED_REGISTERS] {
    let mut both = [first[0]; STITCHED_REGISTERS];
    unroll!(for i in 0..REGISTERS {
        (both[i], both[REGISTERS + i]) = (first[i], second[i]);
    });
    both
}

#[inline(always)]
fn split<V: Copy>(both: [V; STITCHED_REGISTERS]) -> ([V; REGISTERS], [V; REGISTERS]) {
    let (halves, _) = both.as_chunks();
    (halves[0], halves[1])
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
    fn follow<A: Aes<Narrow: Aes>, D: Direction, M: Mixer<A>, const KEYS: usize>(
        &mut self,
        mut steps: Steps<'_, A, D, M, KEYS>,
        cipher: &Stitched<A, D, KEYS>,
        [mut writing, mut mixing]: [Run; 2],
        chain: &mut Chain,
    ) -> (usize, usize) {
        let isa = steps.isa();
        frame!(isa, steps.fill(cipher, [writing, mixing]));
        loop {
            if !writing.tag && !mixing.tag {
                // Between tags, the steps have no cases to tell apart.
                let (blocks, tag) = (REGISTERS * A::BLOCKS, false);
                for _ in 0..self.take_whole_chunks() {
                    frame!(isa, steps.advance(cipher, [Run { blocks, tag }; 3]));
                }
            }
            let Some(reading) = self.next() else { break };
            frame!(isa, steps.advance(cipher, [writing, mixing, reading]));
            (writing, mixing) = (mixing, reading);
        }
        frame!(isa, steps.drain(cipher, [writing, mixing], chain))
    }
}

impl<D: Direction> StitchedJob for &mut Body<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>, const KEYS: usize>(self, engine: Instructions<'_, A, KEYS>) {
        if const { A::Widest::BLOCKS > A::BLOCKS } && self.blocks >= SHORTEST_WIDEST_BODY {
            let (body, engine) = (&mut *self, engine.widest());
            outline!(engine.isa(), body.pipe(engine));
        }
        frame!(engine.isa(), self.pipe(engine));
    }
}

impl<D: Direction> Body<'_, '_, D> {
    /// Seals or opens as many whole chunks as it can.
    #[inline(always)]
    fn pipe<A: Aes<Narrow: Aes>, const KEYS: usize>(&mut self, engine: Instructions<'_, A, KEYS>) {
        let (position, blocks, chunk_blocks) =
            (self.state.position, self.blocks, REGISTERS * A::BLOCKS);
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
        let (isa, chain, data) = (engine.isa(), &mut *self.state.chain, self.data.reborrow());
        let (input_mask, output_mask) = in_and_out::<D, _>(&chain.message_mask, &chain.wire_mask);
        let (cipher, runs) = (&engine.stitched::<D>(), [first, second]);
        let masks = [
            &mut Masks::after(isa, input_mask, cipher.first_key()),
            &mut Masks::after(isa, output_mask, cipher.last_key()),
        ];
        let (input_left, output_left) = if const { A::BLOCKS > 1 && !D::DECRYPT } {
            let words = &mut Words::default();
            let mixer = InIntegers::new(isa, &chain.w, words);
            plan.follow(Steps::new(engine, data, masks, mixer), cipher, runs, chain)
        } else {
            let chunks = &mut [[isa.zero(); REGISTERS]; 2];
            let mixer = InVectors::<_, D>::new(isa, &chain.w, chunks);
            plan.follow(Steps::new(engine, data, masks, mixer), cipher, runs, chain)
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
        if const { A::Widest::BLOCKS > A::BLOCKS } && self.ad.len() >= SHORTEST_WIDEST_AD {
            let (header, engine) = (&mut *self, engine.widest());
            outline!(engine.isa(), header.absorb_batches(engine));
        }
        if self.ad.len() >= SHORTEST_AD {
            frame!(engine.isa(), self.absorb_batches(engine));
        }
    }
}

impl Header<'_> {
    #[inline(always)]
    fn absorb_batches<A: Aes<Narrow: Aes>, const KEYS: usize>(
        &mut self,
        engine: Instructions<'_, A, KEYS>,
    ) {
        let isa = engine.isa();
        let (mut next, mut total) = (masks::first_chunk(isa, &self.mask), isa.zero());
        let mut latest = isa.splat(&self.mask);
        let cipher = engine.stitched::<Encrypt>();
        let mut batches = self.ad.chunks_exact(16 * STITCHED_REGISTERS * A::BLOCKS);
        for batch in &mut batches {
            let second = Doubling::continue_doubling(next);
            let masked = xor(
                load(isa, Block::slice_as_chunks(batch).0),
                join(next, second),
            );
            (next, latest) = (Doubling::continue_doubling(second), second[REGISTERS - 1]);
            let states = cipher.all_but_last_round(masked, [cipher.first_key(); _], |_| ());
            total ^= sum(cipher.last_round(states, [cipher.last_key(); _]));
        }
        self.mask = isa.narrow().to_aligned(isa.block(latest, A::BLOCKS - 1));
        self.sum = isa
            .narrow()
            .to_aligned(isa.narrow().splat(&self.sum) ^ isa.xor_blocks(total));
        self.ad = batches.remainder();
    }
}
