//! Where some registers lie among the blocks of a pass.

use bitlane_simd::registers::{load, load_padded, store, store_truncated, sum, truncate};
use bitlane_simd::{Block, Isa, unroll};
use cipher::Array;

/// Loads, stores and sums registers at some block of a pass.
pub trait Place: Copy {
    fn load<I: Isa, const N: usize>(self, isa: I, blocks: &[Block]) -> [I::V; N];

    fn store<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: &mut [Block]);

    /// The XOR of the registers, but for what lies past a pass of `blocks`.
    fn sum<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: usize) -> I::V;
}

/// From this block on, for registers that the pass fills.
#[derive(Clone, Copy)]
pub struct At(pub usize);

impl Place for At {
    #[inline(always)]
    fn load<I: Isa, const N: usize>(self, isa: I, blocks: &[Block]) -> [I::V; N] {
        load(isa, &blocks[self.0..])
    }

    #[inline(always)]
    fn store<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: &mut [Block]) {
        store(isa, registers, &mut blocks[self.0..]);
    }

    #[inline(always)]
    fn sum<I: Isa, const N: usize>(self, _: I, registers: [I::V; N], _: usize) -> I::V {
        sum(registers)
    }
}

/// From this block on, for registers that may reach past the end. Without masked loads, a register
/// that is not full counts as empty.
#[derive(Clone, Copy)]
pub struct Overhanging(pub usize);

impl Place for Overhanging {
    #[inline(always)]
    fn load<I: Isa, const N: usize>(self, isa: I, blocks: &[Block]) -> [I::V; N] {
        let blocks = &blocks[self.0..];
        if const { I::HAS_MASKED_LOADS } {
            return load_padded(isa, Array::slice_as_flattened(blocks));
        }
        let mut registers = [isa.zero(); N];
        unroll!(for i in 0..N {
            if let Some(blocks) = blocks.get(i * I::BLOCKS..(i + 1) * I::BLOCKS) {
                registers[i] = isa.load(blocks);
            }
        });
        registers
    }

    #[inline(always)]
    fn store<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: &mut [Block]) {
        let blocks = &mut blocks[self.0..];
        if const { I::HAS_MASKED_LOADS } {
            return store_truncated(isa, registers, Array::slice_as_flattened_mut(blocks));
        }
        unroll!(for i in 0..N {
            if let Some(blocks) = blocks.get_mut(i * I::BLOCKS..(i + 1) * I::BLOCKS) {
                isa.store(registers[i], blocks);
            }
        });
    }

    #[inline(always)]
    fn sum<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: usize) -> I::V {
        sum(truncate(isa, registers, reach::<I>(blocks) - self.0))
    }
}

/// How many of `blocks` the registers of `I` can take.
#[inline(always)]
pub fn reach<I: Isa>(blocks: usize) -> usize {
    if I::HAS_MASKED_LOADS {
        blocks
    } else {
        blocks - blocks % I::BLOCKS
    }
}
