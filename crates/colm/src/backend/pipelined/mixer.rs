//! The mix of a chunk, in four steps that go between the rounds of AES.

use super::{Chunk, Window, sum_of_spare};
use crate::mix::Mix;
use bitlane_simd::pressure::in_memory;
use bitlane_simd::registers::{load, store, xor};
use bitlane_simd::{Aligned, Decrypt, Isa, Narrow, double_words, reload, unroll};

/// Holds a chunk that waits for the mix, and the one before it, which is mixed.
pub trait Mixer<'a, I: Isa> {
    fn new(isa: I, w: Narrow<I>, unmixed: &'a mut Window, mixed: &'a mut Window) -> Self;

    /// Takes the output of the first layer.
    fn put(&mut self, chunk: Chunk<I>);

    /// Mixes one of its registers. They must come in order.
    fn step(&mut self, register: usize);

    /// The input of the second layer.
    fn take(&self) -> Chunk<I>;

    /// Takes `W` back to just after the first `blocks` blocks of the chunk, and returns it.
    fn rewind(&mut self, blocks: usize) -> Narrow<I>;
}

/// When sealing, each `W` waits for the doubling of the one before. In vectors that chain would queue
/// behind the rounds, so it runs in the integer units, which are idle.
pub struct Sealing<'a, I> {
    isa: I,
    w: [u64; 2],
    inputs: &'a mut Window,
    /// `W` before the chunk at [`BEFORE`], and then after each block.
    states: &'a mut Window,
}

/// Leaves the states after it aligned.
const BEFORE: usize = 1;

impl<I: Isa> Sealing<'_, I> {
    /// Between blocks and their high and low words. Every core with AES instructions is little-endian.
    #[inline(always)]
    fn swap<J: Isa>(isa: J, v: J::V) -> J::V {
        const WORDS: Aligned = Aligned([7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8]);
        isa.permute(v, &WORDS)
    }

    #[inline(always)]
    fn swap_chunk(&self, mut chunk: Chunk<I>) -> Chunk<I> {
        unroll!(for i in 0..4 {
            chunk[i] = Self::swap(self.isa, chunk[i]);
        });
        chunk
    }
}

impl<'a, I: Isa> Mixer<'a, I> for Sealing<'a, I> {
    #[inline(always)]
    fn new(isa: I, w: Narrow<I>, inputs: &'a mut Window, states: &'a mut Window) -> Self {
        let w = isa.narrow().to_le(Self::swap(isa.narrow(), w));
        let w = [w as u64, (w >> 64) as u64];
        Self {
            isa,
            w,
            inputs,
            states,
        }
    }

    #[inline(always)]
    fn put(&mut self, chunk: Chunk<I>) {
        store(self.isa, self.swap_chunk(chunk), &mut self.inputs.0);
    }

    #[inline(always)]
    fn step(&mut self, register: usize) {
        if register == 0 {
            self.states.set_words(BEFORE, self.w);
        }
        let inputs = reload(self.inputs);
        unroll!(for lane in 0..(I::BLOCKS) {
            let block = I::BLOCKS * register + lane;
            self.w = double_words(self.w, inputs.words(block));
            self.states.set_words(BEFORE + 1 + block, self.w);
        });
    }

    #[inline(always)]
    fn take(&self) -> Chunk<I> {
        let states = &reload(self.states).0[BEFORE..];
        self.swap_chunk(xor(load(self.isa, states), load(self.isa, &states[1..])))
    }

    #[inline(always)]
    fn rewind(&mut self, blocks: usize) -> Narrow<I> {
        let narrow = self.isa.narrow();
        self.w = self.states.words(BEFORE + blocks);
        Self::swap(narrow, narrow.load_block(&self.states.0[BEFORE + blocks]))
    }
}

/// When opening, `W` is a running sum, and the doublings are independent.
pub struct Opening<'a, I: Isa> {
    isa: I,
    mix: Mix<I, Decrypt>,
    unmixed: &'a mut Window,
    mixed: &'a mut Window,
}

impl<'a, I: Isa> Mixer<'a, I> for Opening<'a, I> {
    #[inline(always)]
    fn new(isa: I, w: Narrow<I>, unmixed: &'a mut Window, mixed: &'a mut Window) -> Self {
        let mix = Mix::new(isa, w);
        Self {
            isa,
            mix,
            unmixed,
            mixed,
        }
    }

    #[inline(always)]
    fn put(&mut self, chunk: Chunk<I>) {
        store(self.isa, chunk, &mut self.unmixed.0);
    }

    #[inline(always)]
    fn step(&mut self, register: usize) {
        let (isa, place) = (self.isa, I::BLOCKS * register);
        let input = isa.opaque(isa.load(&in_memory(self.unmixed).0[place..]));
        isa.store(isa.opaque(self.mix.next(input)), &mut self.mixed.0[place..]);
    }

    #[inline(always)]
    fn take(&self) -> Chunk<I> {
        load(self.isa, &in_memory(self.mixed).0)
    }

    #[inline(always)]
    fn rewind(&mut self, blocks: usize) -> Narrow<I> {
        let w = self.mix.w() ^ sum_of_spare(self.isa, &self.unmixed.0, blocks);
        self.mix = Mix::new(self.isa, w);
        w
    }
}
