//! What happens to a chunk before, between and after the two layers of AES.

use super::masks::Masks;
use super::{Chunk, join, spill, split};
use crate::lengths::Run;
use crate::mask::in_and_out;
use crate::mix::Mix;
use crate::state::Chain;
use bitlane_aes::internal::{Batches, Engine, Instructions};
use bitlane_simd::registers::{load, store, sum, xor};
use bitlane_simd::{Aes, Block, Cursors, Direction, Isa, Narrow, frame, unroll};
use core::marker::PhantomData;

/// A chunk that is mixed, and the one after it, which is not yet.
type InFlight<A> = (Chunk<A>, Chunk<A>);

pub struct Steps<'a, A: Aes, D, const KEYS: usize> {
    engine: Instructions<'a, A, KEYS>,
    data: Cursors<'a>,
    input_masks: Masks<A>,
    output_masks: Masks<A>,
    mix: Mix<A, D>,
    checksum: A::V,
    /// The `W` that a tag in flight stands for.
    tagged_w: Narrow<A>,
    mismatch: Narrow<A>,
    direction: PhantomData<D>,
}

impl<'a, A: Aes<Narrow: Aes>, D: Direction, const KEYS: usize> Steps<'a, A, D, KEYS> {
    const CHUNK_BLOCKS: usize = 4 * A::BLOCKS;

    #[inline(always)]
    pub fn new(engine: Instructions<'a, A, KEYS>, chain: &Chain, data: Cursors<'a>) -> Self {
        let (isa, narrow) = (engine.isa(), engine.isa().narrow());
        let message_masks = Masks::after(isa, &chain.message_mask);
        let wire_masks = Masks::after(isa, &chain.wire_mask);
        let (input_masks, output_masks) = in_and_out::<D, _>(message_masks, wire_masks);
        Self {
            engine,
            data,
            input_masks,
            output_masks,
            mix: Mix::new(isa, narrow.splat(&chain.w)),
            checksum: isa.zero(),
            tagged_w: narrow.zero(),
            mismatch: narrow.splat(&chain.mismatch),
            direction: PhantomData,
        }
    }

    /// Updates `chain`, and returns the lengths of the input and the output that are left.
    #[inline(always)]
    pub fn finish(mut self, chain: &mut Chain) -> (usize, usize) {
        let (isa, narrow) = (self.engine.isa(), self.engine.isa().narrow());
        let (message_mask, wire_mask) =
            in_and_out::<D, _>(self.input_masks.latest(), self.output_masks.latest());
        *chain = Chain {
            w: narrow.to_aligned(self.mix.w()),
            checksum: narrow.to_aligned(narrow.splat(&chain.checksum) ^ isa.fold(self.checksum)),
            message_mask,
            wire_mask,
            mismatch: narrow.to_aligned(self.mismatch),
        };
        (self.data.input().len(), self.data.output().len())
    }

    /// Reads one chunk, mixes the one before it and writes the one before that, all around one batch
    /// of AES.
    #[inline(always)]
    pub fn advance(
        &mut self,
        cipher: &Batches<A, D, KEYS>,
        (mut mixed, unmixed): InFlight<A>,
        reading: Run,
        mixing: Run,
        writing: Run,
    ) -> InFlight<A> {
        let isa = self.engine.isa();
        let (inner, outer) = split(cipher.stitch(
            join(frame!(isa, self.read(reading)), mixed),
            #[inline(always)]
            |round| {
                if round % 2 == 1 {
                    let input = isa.opaque(unmixed[round / 2]);
                    mixed[round / 2] = isa.opaque(self.mix.next(input));
                }
            },
        ));
        frame!(isa, self.write(outer, writing));
        frame!(isa, self.end_mix(unmixed, mixed, mixing));
        (mixed, inner)
    }

    /// The input of the first layer.
    #[inline(always)]
    pub fn read(&mut self, run: Run) -> Chunk<A> {
        let isa = self.engine.isa();
        let chunk = load(isa, Block::slice_as_chunks(self.data.input()).0);
        let masks = self.input_masks.pass_chunk();
        if !D::DECRYPT {
            self.checksum ^= sum(chunk);
        }
        if run.tag {
            self.input_masks.rewind(masks, run.blocks);
            if D::DECRYPT {
                let (blocks, _) = Block::slice_as_chunks(self.data.input());
                let tag = isa.narrow().load_block(&blocks[run.blocks]);
                self.tagged_w = self.engine.one::<D>(tag ^ self.input_masks.pass_tag());
            } else {
                self.drop_from_checksum(chunk, run);
            }
        }
        let blocks = if D::DECRYPT {
            run.wire_blocks()
        } else {
            run.blocks
        };
        self.data.advance_input(16 * blocks);
        xor(chunk, masks)
    }

    /// The input of the second layer.
    #[inline(always)]
    pub fn mix(&mut self, unmixed: Chunk<A>, run: Run) -> Chunk<A> {
        let mut mixed = unmixed;
        unroll!(for i in 0..4 {
            mixed[i] = self.mix.next(unmixed[i]);
        });
        self.end_mix(unmixed, mixed, run);
        mixed
    }

    /// Settles `W` after a chunk that ends in a tag.
    #[inline(always)]
    fn end_mix(&mut self, unmixed: Chunk<A>, mixed: Chunk<A>, run: Run) {
        if !run.tag {
            return;
        }
        // Each Y is what its block added to W.
        let w = self.mix.w() ^ self.sum_of_spare(if D::DECRYPT { unmixed } else { mixed }, run);
        self.mix = Mix::new(self.engine.isa(), w);
        if D::DECRYPT {
            self.mismatch = self.mismatch | self.tagged_w ^ w;
        } else {
            self.tagged_w = w;
        }
    }

    /// Takes the output of the second layer.
    #[inline(always)]
    pub fn write(&mut self, chunk: Chunk<A>, run: Run) {
        let isa = self.engine.isa();
        let masks = self.output_masks.pass_chunk();
        let chunk = xor(chunk, masks);
        store(isa, chunk, Block::slice_as_chunks_mut(self.data.output()).0);
        if D::DECRYPT {
            self.checksum ^= sum(chunk);
        }
        if run.tag {
            self.output_masks.rewind(masks, run.blocks);
            if D::DECRYPT {
                self.drop_from_checksum(chunk, run);
            } else {
                let tag = self.engine.one::<D>(self.tagged_w) ^ self.output_masks.pass_tag();
                let (blocks, _) = Block::slice_as_chunks_mut(self.data.output());
                blocks[run.blocks] = isa.narrow().to_block(tag);
            }
        }
        let blocks = if D::DECRYPT {
            run.blocks
        } else {
            run.wire_blocks()
        };
        self.data.advance_output(16 * blocks);
    }

    #[inline(always)]
    fn drop_from_checksum(&mut self, message: Chunk<A>, run: Run) {
        let isa = self.engine.isa();
        // In one lane only, since the lanes are added up in the end.
        let spare = [
            isa.narrow().to_block(self.sum_of_spare(message, run)),
            Block::default(),
        ];
        self.checksum ^= isa.load(&spare);
    }

    /// The XOR of the blocks of `chunk` that lie past `run`.
    #[inline(always)]
    fn sum_of_spare(&self, chunk: Chunk<A>, run: Run) -> Narrow<A> {
        let (isa, narrow) = (self.engine.isa(), self.engine.isa().narrow());
        let mut sum = narrow.zero();
        for block in &spill(isa, chunk)[run.blocks..Self::CHUNK_BLOCKS] {
            sum ^= narrow.load_block(block);
        }
        sum
    }
}
