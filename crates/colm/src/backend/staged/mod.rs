//! COLM a layer at a time: a few blocks go through AES, then the mix, then AES again.

mod header;
mod last_piece;

use crate::mask::in_and_out;
use crate::mix::Mix;
use crate::state::{Body, Chain, Header, LastPiece};
use bitlane_aes::internal::{Engine, Job};
use bitlane_simd::{Aligned, Block, Cursors, Direction, Doubling, Encrypt, Isa, Narrow, frame};
use core::marker::PhantomData;

/// The most blocks in a stage. It fills the bit planes of any backend.
const BLOCKS: usize = 8;

/// Absorbs what is left of a header, and gives the first `W`.
pub struct Start<'a>(pub &'a Header<'a>);

impl Job for Start<'_> {
    type Output = Aligned;

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) -> Aligned {
        engine
            .isa()
            .narrow()
            .to_aligned(header::absorb(engine, self.0))
    }
}

/// Absorbs what is left of a header, then seals or opens what is left of a body and a last piece.
pub struct Finish<'a, 'b, 'd, D> {
    pub header: Option<&'a Header<'a>>,
    pub body: &'a mut Body<'b, 'd, D>,
    pub last: Option<&'a mut LastPiece>,
}

impl<D: Direction> Job for Finish<'_, '_, '_, D> {
    type Output = ();

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) {
        let Body {
            state,
            data,
            blocks,
            ..
        } = self.body;
        let isa = engine.isa();
        let mut stages = Stages::<E, D>::new(engine, &state.chain, data.reborrow());
        if let Some(header) = self.header {
            stages.w ^= header::absorb(engine, header);
        }
        let (position, mut blocks) = (&mut state.position, *blocks);

        // The last few blocks share their stage with the last piece, which takes two slots.
        let (stage_blocks, most_joining) = if E::INSTRUCTIONS {
            (4, 3)
        } else {
            (BLOCKS, BLOCKS - 2)
        };
        let most_joining = if self.last.is_some() { most_joining } else { 0 };
        while blocks > most_joining.min(position.blocks_without_tag()) {
            let run = position.advance(blocks.min(stage_blocks));
            blocks -= run.blocks;
            // With a constant count, here and below, the blocks stay in registers.
            match run.blocks {
                count if !E::INSTRUCTIONS => frame!(isa, stages.body(count)),
                4 => frame!(isa, stages.body(4)),
                count => {
                    for _ in 0..count {
                        frame!(isa, stages.body(1))
                    }
                }
            }
            if run.tag {
                stages.tag();
            }
        }
        if let Some(last) = self.last {
            match blocks {
                count if !E::INSTRUCTIONS => frame!(isa, stages.end(count, last)),
                0 => frame!(isa, stages.end(0, last)),
                1 => frame!(isa, stages.end(1, last)),
                2 => frame!(isa, stages.end(2, last)),
                _ => frame!(isa, stages.end(3, last)),
            }
        }
        *state.chain = stages.chain();
    }
}

type Register<E> = Narrow<<E as Engine>::Isa>;

/// A [`Chain`] in registers, with the data that it moves over.
struct Stages<'a, E: Engine, D> {
    engine: E,
    data: Cursors<'a>,
    w: Register<E>,
    checksum: Register<E>,
    message_mask: Register<E>,
    wire_mask: Register<E>,
    mismatch: Register<E>,
    direction: PhantomData<D>,
}

impl<'a, E: Engine, D: Direction> Stages<'a, E, D> {
    #[inline(always)]
    fn new(engine: E, chain: &Chain, data: Cursors<'a>) -> Self {
        let isa = engine.isa().narrow();
        Self {
            engine,
            data,
            w: isa.splat(&chain.w),
            checksum: isa.splat(&chain.checksum),
            message_mask: isa.splat(&chain.message_mask),
            wire_mask: isa.splat(&chain.wire_mask),
            mismatch: isa.splat(&chain.mismatch),
            direction: PhantomData,
        }
    }

    #[inline(always)]
    fn chain(&self) -> Chain {
        let isa = self.engine.isa().narrow();
        Chain {
            w: isa.to_aligned(self.w),
            checksum: isa.to_aligned(self.checksum),
            message_mask: isa.to_aligned(self.message_mask),
            wire_mask: isa.to_aligned(self.wire_mask),
            mismatch: isa.to_aligned(self.mismatch),
        }
    }

    /// AES, the mix and AES again, in the direction `L`, on blocks that are already masked.
    #[inline(always)]
    fn layers<L: Direction>(&mut self, slots: &mut [Block]) {
        let isa = self.engine.isa().narrow();
        self.engine.few::<L>(slots);
        let mut mix = Mix::<_, L>::new(isa, self.w);
        for slot in &mut *slots {
            *slot = isa.to_block(mix.next(isa.load_block(slot)));
        }
        self.w = mix.w();
        self.engine.few::<L>(slots);
    }

    /// Seals or opens `count` body blocks.
    #[inline(always)]
    fn body(&mut self, count: usize) {
        let slots = &mut [Block::default(); BLOCKS][..count];
        self.read(slots);
        self.layers::<D>(slots);
        self.write(slots);
    }

    /// Fills `slots` with masked body blocks.
    #[inline(always)]
    fn read(&mut self, slots: &mut [Block]) {
        let (isa, len) = (self.engine.isa().narrow(), 16 * slots.len());
        let (mask, _) = in_and_out::<D, _>(&mut self.message_mask, &mut self.wire_mask);
        let (input, _) = Block::slice_as_chunks(&self.data.input()[..len]);
        for (slot, block) in slots.iter_mut().zip(input) {
            let block = isa.load_block(block);
            if !D::DECRYPT {
                self.checksum ^= block;
            }
            *mask = mask.double();
            *slot = isa.to_block(block ^ *mask);
        }
        self.data.advance_input(len);
    }

    /// Masks `slots` and writes them out.
    #[inline(always)]
    fn write(&mut self, slots: &[Block]) {
        let (isa, len) = (self.engine.isa().narrow(), 16 * slots.len());
        let (_, mask) = in_and_out::<D, _>(&mut self.message_mask, &mut self.wire_mask);
        let (output, _) = Block::slice_as_chunks_mut(&mut self.data.output()[..len]);
        for (slot, place) in slots.iter().zip(output) {
            *mask = mask.double();
            let block = isa.load_block(slot) ^ *mask;
            if D::DECRYPT {
                self.checksum ^= block;
            }
            *place = isa.to_block(block);
        }
        self.data.advance_output(len);
    }

    /// Writes or checks an intermediate tag.
    #[inline(always)]
    fn tag(&mut self) {
        let isa = self.engine.isa().narrow();
        self.wire_mask = self.wire_mask.double();
        let tag = self.engine.one::<Encrypt>(self.w) ^ self.wire_mask;
        if D::DECRYPT {
            let received = isa.load(Block::slice_as_chunks(self.data.input()).0);
            self.mismatch = self.mismatch | tag ^ received;
            self.data.advance_input(16);
        } else {
            isa.store(tag, Block::slice_as_chunks_mut(self.data.output()).0);
            self.data.advance_output(16);
        }
    }
}
