//! What happens to a chunk before, between and after the two layers of AES.

use super::masks::Masks;
use super::mixer::Mixer;
use super::{Chunk, REGISTERS, join, split, sum_of_spare};
use crate::lengths::Run;
use crate::mask::in_and_out;
use crate::state::Chain;
use bitlane_aes::internal::{Engine, Instructions, Stitched};
use bitlane_simd::registers::{load, store, sum, xor};
use bitlane_simd::{Aes, Block, Cursors, Direction, Isa, Narrow, frame, unroll};
use core::marker::PhantomData;

pub struct Steps<'a, A: Aes, D, M, const KEYS: usize> {
    engine: Instructions<'a, A, KEYS>,
    data: Cursors<'a>,
    input_masks: &'a mut Masks<A>,
    output_masks: &'a mut Masks<A>,
    mixer: M,
    checksum: A::V,
    /// The `W` that a tag in flight stands for.
    tagged_w: Narrow<A>,
    mismatch: Narrow<A>,
    direction: PhantomData<D>,
}

impl<'a, A, D, M, const KEYS: usize> Steps<'a, A, D, M, KEYS>
where
    A: Aes<Narrow: Aes>,
    D: Direction,
    M: Mixer<A>,
{
    #[inline(always)]
    pub fn new(
        engine: Instructions<'a, A, KEYS>,
        data: Cursors<'a>,
        [input_masks, output_masks]: [&'a mut Masks<A>; 2],
        mixer: M,
    ) -> Self {
        let (isa, narrow) = (engine.isa(), engine.isa().narrow());
        Self {
            engine,
            data,
            input_masks,
            output_masks,
            mixer,
            checksum: isa.zero(),
            tagged_w: narrow.zero(),
            mismatch: narrow.zero(),
            direction: PhantomData,
        }
    }

    #[inline(always)]
    pub fn isa(&self) -> A {
        self.engine.isa()
    }

    /// Takes the first two chunks through the first layer, and mixes the first.
    #[inline(always)]
    pub fn fill(&mut self, cipher: &Stitched<A, D, KEYS>, runs: [Run; 2]) {
        let (isa, first_key) = (self.isa(), cipher.first_key());
        let mut chunks = [[isa.zero(); REGISTERS]; 2];
        let mut keys = chunks;
        unroll!(for i in 0..2 {
            (chunks[i], keys[i]) = frame!(isa, (self.read(), self.input_masks.plus(first_key)));
            frame!(isa, self.end_read(runs[i]));
        });
        let (chunks, keys) = (join(chunks[0], chunks[1]), join(keys[0], keys[1]));
        let states = cipher.all_but_last_round(chunks, keys, |_| ());
        let (first, second) = split(cipher.last_round(states, [cipher.last_key(); _]));
        self.mixer.put(first);
        frame!(isa, self.mix(runs[0]));
        self.mixer.put(second);
    }

    /// Reads one chunk, mixes the one before it and writes the one before that, all around one batch
    /// of AES. The other work is spread among the rounds, or the AES units would wait for it.
    #[inline(always)]
    pub fn advance(&mut self, cipher: &Stitched<A, D, KEYS>, [writing, mixing, reading]: [Run; 3]) {
        let isa = self.isa();
        let chunks = frame!(isa, join(self.mixer.take(), self.read()));
        let key = cipher.first_key();
        let states = cipher.all_but_last_round(
            chunks,
            frame!(isa, join([key; REGISTERS], self.input_masks.plus(key))),
            #[inline(always)]
            |round| match round {
                0 if !reading.tag => frame!(isa, self.end_read(reading)),
                2.. if round - 2 < REGISTERS => frame!(isa, self.mixer.step(round - 2)),
                _ => (),
            },
        );
        let key = cipher.last_key();
        let keys = frame!(isa, join(self.output_masks.plus(key), [key; REGISTERS]));
        let (outer, inner) = split(cipher.last_round(states, keys));
        if reading.tag {
            // Among the rounds, a tag's own AES would find no registers.
            frame!(isa, self.end_read(reading));
        }
        frame!(isa, self.write(outer, writing));
        frame!(isa, self.end_mix(mixing));
        self.mixer.put(inner);
    }

    /// Writes the two chunks in flight, updates `chain`, and returns the lengths of the input and the
    /// output that are left.
    #[inline(always)]
    pub fn drain(
        mut self,
        cipher: &Stitched<A, D, KEYS>,
        runs: [Run; 2],
        chain: &mut Chain,
    ) -> (usize, usize) {
        let (isa, narrow) = (self.isa(), self.isa().narrow());
        let second_last = self.mixer.take();
        frame!(isa, self.mix(runs[1]));
        let chunks = join(second_last, self.mixer.take());
        let states = cipher.all_but_last_round(chunks, [cipher.first_key(); _], |_| ());
        // The second chunk's masks are known only once the first is written.
        let chunks = split(cipher.last_round(states, [isa.zero(); _]));
        unroll!(for i in 0..2 {
            let chunk = frame!(
                isa,
                xor(
                    [chunks.0, chunks.1][i],
                    self.output_masks.plus(cipher.last_key())
                )
            );
            frame!(isa, self.write(chunk, runs[i]));
        });

        let (message_mask, wire_mask) =
            in_and_out::<D, _>(self.input_masks.latest(), self.output_masks.latest());
        *chain = Chain {
            w: narrow.to_aligned(self.mixer.rewind(REGISTERS * A::BLOCKS)),
            checksum: narrow
                .to_aligned(narrow.splat(&chain.checksum) ^ isa.xor_blocks(self.checksum)),
            message_mask,
            wire_mask,
            mismatch: narrow.to_aligned(narrow.splat(&chain.mismatch) | self.mismatch),
        };
        (self.data.input().len(), self.data.output().len())
    }

    /// The next chunk of the input, not yet masked.
    #[inline(always)]
    fn read(&mut self) -> Chunk<A> {
        let isa = self.isa();
        let chunk = load(isa, Block::slice_as_chunks(self.data.input()).0);
        if !D::DECRYPT {
            self.checksum = isa.value_barrier(self.checksum ^ sum(chunk));
        }
        chunk
    }

    /// Moves past a chunk that has been read, and past its masks.
    #[inline(always)]
    fn end_read(&mut self, run: Run) {
        let (isa, narrow) = (self.isa(), self.isa().narrow());
        let (blocks, _) = Block::slice_as_chunks(self.data.input());
        if run.tag {
            if D::DECRYPT {
                let tag = narrow.load_block(&blocks[run.blocks]);
                let mask = self.input_masks.pass_with_tag(run.blocks);
                self.tagged_w = self.engine.one::<D>(tag ^ mask);
            } else {
                self.input_masks.pass(run.blocks);
                self.checksum ^= isa.widen(sum_of_spare(isa, blocks, run.blocks));
            }
        } else {
            self.input_masks.pass(REGISTERS * A::BLOCKS);
        }
        let (blocks, _) = in_and_out::<D, _>(run.blocks, run.wire_blocks());
        self.data.advance_input(16 * blocks);
    }

    #[inline(always)]
    fn mix(&mut self, run: Run) {
        unroll!(for register in 0..REGISTERS {
            self.mixer.step(register);
        });
        self.end_mix(run);
    }

    /// Settles `W` after a chunk that ends in a tag.
    #[inline(always)]
    fn end_mix(&mut self, run: Run) {
        if run.tag {
            let w = self.mixer.rewind(run.blocks);
            if D::DECRYPT {
                self.mismatch = self.mismatch | self.tagged_w ^ w;
            } else {
                self.tagged_w = w;
            }
        }
    }

    /// Takes the masked output of the second layer, and moves past its masks.
    #[inline(always)]
    fn write(&mut self, chunk: Chunk<A>, run: Run) {
        let isa = self.isa();
        let (blocks, _) = Block::slice_as_chunks_mut(self.data.output());
        store(isa, chunk, blocks);
        if D::DECRYPT {
            self.checksum ^= sum(chunk);
        }
        if run.tag {
            if D::DECRYPT {
                self.output_masks.pass(run.blocks);
                self.checksum ^= isa.widen(sum_of_spare(isa, blocks, run.blocks));
            } else {
                let mask = self.output_masks.pass_with_tag(run.blocks);
                let tag = self.engine.one::<D>(self.tagged_w) ^ mask;
                blocks[run.blocks] = isa.narrow().to_block(tag);
            }
        } else {
            self.output_masks.pass(REGISTERS * A::BLOCKS);
        }
        let (_, blocks) = in_and_out::<D, _>(run.blocks, run.wire_blocks());
        self.data.advance_output(16 * blocks);
    }
}
