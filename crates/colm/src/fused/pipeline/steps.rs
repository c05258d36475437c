//! What happens to a chunk before, between and after the two layers of AES.

use super::mixer::Mixer;
use crate::fused::chunk::{Chunk, REGISTERS, join, load, split, store, sum_of_spare, xor};
use crate::fused::masks::ChunkMasks;
use crate::fused::rounds::{AesKey, WideKeys, cipher, from_register};
use crate::mode::{Checks, State};
use crate::position::Run;
use bitlane_simd::registers::sum;
use bitlane_simd::{Aes, Block, Cursors, Direction, Isa, Narrow, enter, frame};
use core::marker::PhantomData;

/// Takes what belongs to the message and to the wire, and gives what belongs to the input and to the
/// output. It is its own inverse.
#[inline(always)]
pub fn in_and_out<D: Direction, T>(message: T, wire: T) -> (T, T) {
    if const { D::DECRYPT } {
        (wire, message)
    } else {
        (message, wire)
    }
}

pub struct Steps<'a, A: Aes, D, M> {
    pub isa: A,
    aes: &'a AesKey,
    data: Cursors<'a>,
    input_masks: &'a mut ChunkMasks<A>,
    output_masks: &'a mut ChunkMasks<A>,
    mixer: M,
    checksum: A::V,
    /// For the tag in flight: when sealing, the `W` to encrypt; when opening, the decrypted tag.
    tagged_w: Narrow<A>,
    checks: Checks,
    direction: PhantomData<D>,
}

impl<'a, A, D, M> Steps<'a, A, D, M>
where
    A: Aes<Narrow: Aes>,
    D: Direction,
    M: Mixer<A>,
{
    #[inline(always)]
    pub fn new(
        isa: A,
        aes: &'a AesKey,
        data: Cursors<'a>,
        [input_masks, output_masks]: [&'a mut ChunkMasks<A>; 2],
        mixer: M,
        checks: Checks,
    ) -> Self {
        Self {
            isa,
            aes,
            data,
            input_masks,
            output_masks,
            mixer,
            checksum: isa.zero(),
            tagged_w: isa.narrow().zero(),
            checks,
            direction: PhantomData,
        }
    }

    /// Takes the first two chunks through the first layer, and mixes the first.
    #[inline(always)]
    pub fn fill(&mut self, keys: &WideKeys<A, D>, runs: [Run; 2]) {
        let (isa, first_key) = (self.isa, keys.first());
        let mut chunks = [[isa.zero(); REGISTERS]; 2];
        let mut masks = chunks;
        for i in 0..2 {
            (chunks[i], masks[i]) = frame!(isa, (self.read(), self.input_masks.plus(first_key)));
            frame!(isa, self.end_read(runs[i]));
        }
        let (chunks, masks) = (join(chunks[0], chunks[1]), join(masks[0], masks[1]));
        let (first, second) = split(keys.cipher(chunks, masks, [keys.last(); _]));
        self.mixer.put(first);
        frame!(isa, self.mix(runs[0]));
        self.mixer.put(second);
    }

    /// Reads one chunk, mixes the one before it and writes the one before that, all around one batch
    /// of AES. The other work is spread among the rounds, or the AES units would wait for it.
    ///
    /// Without `TAGS`, none of the three may end in a tag, and the code for that is left out.
    #[inline(always)]
    pub fn advance<const TAGS: bool>(
        &mut self,
        keys: &WideKeys<A, D>,
        [writing, mixing, reading]: [Run; 3],
    ) {
        let isa = self.isa;
        let chunks = frame!(isa, join(self.mixer.take(), self.read()));
        // With wide registers, stepping the masks after round 0 makes LLVM spill a state.
        let masks_round = usize::from(A::BLOCKS > 1);
        let key = keys.first();
        let states = keys.all_but_last_round(
            chunks,
            frame!(isa, join([key; REGISTERS], self.input_masks.plus(key))),
            #[inline(always)]
            |round| match round {
                0 | 1 if round == masks_round && !reading.tag => {
                    frame!(isa, self.end_read_without_tag())
                }
                2.. if round - 2 < REGISTERS => self.mix_register(round - 2),
                _ => (),
            },
        );
        let key = keys.last();
        let last_keys = frame!(isa, join(self.output_masks.plus(key), [key; REGISTERS]));
        let (outer, inner) = split(keys.last_round(states, last_keys));
        if const { TAGS } && reading.tag {
            // Not among the rounds, which leave no register free for the tag's own AES.
            frame!(isa, self.end_read(reading));
        }
        frame!(isa, self.write(outer));
        if const { TAGS } && writing.tag {
            frame!(isa, self.end_write(writing));
        } else {
            frame!(isa, self.end_write_without_tag());
        }
        if const { TAGS } {
            frame!(isa, self.end_mix(mixing));
        }
        self.mixer.put(inner);
    }

    /// Writes the two chunks in flight, updates `state`, and returns the lengths of the input and the
    /// output that are left.
    #[inline(always)]
    pub fn drain(
        mut self,
        keys: &WideKeys<A, D>,
        runs: [Run; 2],
        state: &mut State,
    ) -> (usize, usize) {
        let isa = self.isa;
        let second_last = self.mixer.take();
        frame!(isa, self.mix(runs[1]));
        let chunks = join(second_last, self.mixer.take());
        // The second chunk's masks are known only once the first is written.
        let (first, second) = split(keys.cipher(chunks, [keys.first(); _], [isa.zero(); _]));
        for (chunk, run) in [(first, runs[0]), (second, runs[1])] {
            let chunk = frame!(isa, xor(isa, chunk, self.output_masks.plus(keys.last())));
            frame!(isa, self.write(chunk));
            frame!(isa, self.end_write(run));
        }

        (state.masks.delta_m, state.masks.delta_c) =
            in_and_out::<D, _>(self.input_masks.latest(), self.output_masks.latest());
        state.w = from_register(isa, self.mixer.rewind(REGISTERS * A::BLOCKS));
        state.s ^= from_register(isa, isa.xor_blocks(self.checksum));
        state.checks = self.checks;
        (self.data.input().len(), self.data.output().len())
    }

    /// The next chunk of the input, not yet masked.
    #[inline(always)]
    fn read(&mut self) -> Chunk<A> {
        let isa = self.isa;
        let chunk = load(isa, Block::slice_as_chunks(self.data.input()).0);
        if const { !D::DECRYPT } {
            self.checksum = isa.value_barrier(self.checksum ^ sum(chunk));
        }
        chunk
    }

    /// Moves past a chunk that has been read, and past its masks.
    #[inline(always)]
    fn end_read(&mut self, run: Run) {
        let (isa, narrow) = (self.isa, self.isa.narrow());
        let (blocks, _) = Block::slice_as_chunks(self.data.input());
        let tag_mask = self.input_masks.pass(run.blocks, run.tag && D::DECRYPT);
        if run.tag {
            if const { D::DECRYPT } {
                let masked = narrow.load_block(&blocks[run.blocks]) ^ tag_mask;
                [self.tagged_w] = cipher::<D, _, 1>(narrow, self.aes, [masked]);
            } else {
                self.checksum ^= isa.widen(sum_of_spare(isa, blocks, run.blocks));
            }
        }
        let (blocks, _) = in_and_out::<D, _>(run.blocks, run.wire_blocks());
        self.data.advance_input(16 * blocks);
    }

    #[inline(always)]
    fn end_read_without_tag(&mut self) {
        self.input_masks.pass_chunk();
        self.data.advance_input(16 * REGISTERS * A::BLOCKS);
    }

    #[inline(always)]
    fn mix(&mut self, run: Run) {
        for register in 0..REGISTERS {
            self.mix_register(register);
        }
        self.end_mix(run);
    }

    #[inline(always)]
    fn mix_register(&mut self, register: usize) {
        let mixer = &mut self.mixer;
        enter!(self.isa, mixer.step(register));
    }

    /// Settles `W` after a chunk that ends in a tag.
    #[inline(always)]
    fn end_mix(&mut self, run: Run) {
        if run.tag {
            let w = self.mixer.rewind(run.blocks);
            if const { D::DECRYPT } {
                let (decrypted, w) = (
                    from_register(self.isa, self.tagged_w),
                    from_register(self.isa, w),
                );
                self.checks.decrypted_tag(decrypted, w);
            } else {
                self.tagged_w = w;
            }
        }
    }

    /// Takes the masked output of the second layer.
    #[inline(always)]
    fn write(&mut self, chunk: Chunk<A>) {
        store(
            self.isa,
            chunk,
            Block::slice_as_chunks_mut(self.data.output()).0,
        );
        if const { D::DECRYPT } {
            self.checksum ^= sum(chunk);
        }
    }

    /// Moves past a chunk that has been written, and past its masks.
    #[inline(always)]
    fn end_write(&mut self, run: Run) {
        let (isa, narrow) = (self.isa, self.isa.narrow());
        let (blocks, _) = Block::slice_as_chunks_mut(self.data.output());
        let tag_mask = self.output_masks.pass(run.blocks, run.tag && !D::DECRYPT);
        if run.tag {
            if const { D::DECRYPT } {
                self.checksum ^= isa.widen(sum_of_spare(isa, blocks, run.blocks));
            } else {
                let [encrypted] = cipher::<D, _, 1>(narrow, self.aes, [self.tagged_w]);
                blocks[run.blocks] = narrow.to_block(encrypted ^ tag_mask);
            }
        }
        let (_, blocks) = in_and_out::<D, _>(run.blocks, run.wire_blocks());
        self.data.advance_output(16 * blocks);
    }

    #[inline(always)]
    fn end_write_without_tag(&mut self) {
        self.output_masks.pass_chunk();
        self.data.advance_output(16 * REGISTERS * A::BLOCKS);
    }
}
