//! The mix of a chunk, in steps that go between the rounds of AES: `W' = 2 W ^ X` and `Y = W' ^ W`.

use crate::fused::chunk::{Chunk, in_memory, load, spill, store, sum_of_spare, xor};
use crate::fused::rounds::to_register;
use bitlane_simd::{
    Aligned, Block, Block128, Direction, Doubling, Isa, Narrow, double_words, pointer_barrier,
    unroll,
};
use core::marker::PhantomData;

/// Holds a chunk that waits for the mix, and the one before it, which is mixed.
pub trait Mixer<I: Isa> {
    /// Takes the output of the first layer.
    fn put(&mut self, chunk: Chunk<I>);

    /// Mixes one of its registers. They must come in order.
    fn step(&mut self, register: usize);

    /// The input of the second layer.
    fn take(&self) -> Chunk<I>;

    /// Takes `W` back to just after the first `blocks` blocks of the chunk, and returns it.
    fn rewind(&mut self, blocks: usize) -> Narrow<I>;
}

/// For sealing with registers of one block, and for opening.
///
/// When opening, `W` is a running XOR of the inputs. So the `W` before a block is the one a register
/// earlier plus the inputs between, which keeps the moves between lanes off the chain of dependencies.
pub struct InVectors<'a, I: Isa, D> {
    isa: I,
    /// `W` after each block of the latest register.
    w: I::V,
    latest_input: I::V,
    /// Before the mix and after it.
    chunks: &'a mut [Chunk<I>; 2],
    direction: PhantomData<D>,
}

impl<'a, I: Isa, D: Direction> InVectors<'a, I, D> {
    #[inline(always)]
    pub fn new(isa: I, w: Block128, chunks: &'a mut [Chunk<I>; 2]) -> Self {
        debug_assert!(I::BLOCKS == 1 || D::DECRYPT);
        Self {
            isa,
            // As if a register of zeros had come before, which leaves W as it is.
            w: isa.broadcast(to_register(isa, w)),
            latest_input: isa.zero(),
            chunks,
            direction: PhantomData,
        }
    }
}

impl<I: Isa, D: Direction> Mixer<I> for InVectors<'_, I, D> {
    #[inline(always)]
    fn put(&mut self, chunk: Chunk<I>) {
        self.chunks[0] = chunk;
    }

    #[inline(always)]
    fn step(&mut self, register: usize) {
        let input = in_memory::<I, _>(self.chunks)[0][register];
        let mut before = self.w;
        unroll!(for blocks in 0..(I::BLOCKS) {
            if blocks > 0 {
                before ^= self.latest_input.shift_blocks_into(input, blocks);
            }
        });
        self.w = input
            ^ if const { D::DECRYPT } {
                before
            } else {
                before.double()
            };
        self.latest_input = input;
        let output = self.w
            ^ if const { D::DECRYPT } {
                before.double()
            } else {
                before
            };
        self.chunks[1][register] = self.isa.value_barrier(output);
    }

    #[inline(always)]
    fn take(&self) -> Chunk<I> {
        in_memory::<I, _>(self.chunks)[1]
    }

    #[inline(always)]
    fn rewind(&mut self, blocks: usize) -> Narrow<I> {
        // Each Y is what its block added to W.
        let ys = spill(self.isa, self.chunks[usize::from(!D::DECRYPT)]);
        let w = self.isa.block(self.w, I::BLOCKS - 1) ^ sum_of_spare(self.isa, &ys, blocks);
        (self.w, self.latest_input) = (self.isa.broadcast(w), self.isa.zero());
        w
    }
}

/// For sealing with wide registers. Each `W` waits for the doubling of the one before. In vectors that
/// chain would take as long as the rounds and compete with them, while the integer units are idle.
pub struct InIntegers<'a, I> {
    isa: I,
    w: [u64; 2],
    words: &'a mut Words,
}

/// Blocks as their high and low words.
#[derive(Default)]
#[repr(C, align(64))]
pub struct Words {
    inputs: [Block; 16],
    /// `W` before the chunk at [`BEFORE`], and then after each block.
    states: [Block; BEFORE + 1 + 16],
}

/// With this index, the states after it start on a cache line.
const BEFORE: usize = 3;

/// Reverses the bytes of each word, which turns blocks into their [`Words`] and back.
#[inline(always)]
fn swap<I: Isa, const N: usize>(isa: I, mut registers: [I::V; N]) -> [I::V; N] {
    const ORDER: Aligned = Aligned([7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8]);
    unroll!(for i in 0..N {
        registers[i] = isa.permute(registers[i], &ORDER);
    });
    registers
}

#[inline(always)]
fn read(block: &Block) -> [u64; 2] {
    let (words, _) = block.as_chunks();
    [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])]
}

#[inline(always)]
fn write([high, low]: [u64; 2], block: &mut Block) {
    let (words, _) = block.as_chunks_mut();
    (words[0], words[1]) = (high.to_le_bytes(), low.to_le_bytes());
}

impl<'a, I: Isa> InIntegers<'a, I> {
    #[inline(always)]
    pub fn new(isa: I, w: Block128, words: &'a mut Words) -> Self {
        let w = u128::from_be_bytes(w.to_bytes());
        let w = [(w >> 64) as u64, w as u64];
        Self { isa, w, words }
    }
}

impl<I: Isa> Mixer<I> for InIntegers<'_, I> {
    #[inline(always)]
    fn put(&mut self, chunk: Chunk<I>) {
        store(self.isa, swap(self.isa, chunk), &mut self.words.inputs);
    }

    #[inline(always)]
    fn step(&mut self, register: usize) {
        let Words { inputs, states } = self.words;
        if register == 0 {
            write(self.w, &mut states[BEFORE]);
        }
        let inputs = pointer_barrier(inputs);
        unroll!(for lane in 0..(I::BLOCKS) {
            let block = I::BLOCKS * register + lane;
            self.w = double_words(self.w, read(&inputs[block]));
            write(self.w, &mut states[BEFORE + 1 + block]);
        });
    }

    #[inline(always)]
    fn take(&self) -> Chunk<I> {
        let (isa, states) = (self.isa, &pointer_barrier(self.words).states[BEFORE..]);
        swap(isa, xor(isa, load(isa, states), load(isa, &states[1..])))
    }

    #[inline(always)]
    fn rewind(&mut self, blocks: usize) -> Narrow<I> {
        let (narrow, state) = (self.isa.narrow(), &self.words.states[BEFORE + blocks]);
        self.w = read(state);
        swap(narrow, [narrow.load_block(state)])[0]
    }
}
