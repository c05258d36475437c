//! Where some registers lie among the blocks of a pass.

use bitlane_simd::registers::{load, load_padded, store, store_truncated, sum, truncate};
use bitlane_simd::{Block, Isa};
use cipher::Array;

/// Loads, stores and sums registers at some block of a pass.
pub trait Place: Copy {
    fn load<I: Isa, const N: usize>(self, isa: I, blocks: &[Block]) -> [I::V; N];

    fn store<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: &mut [Block]);

    /// The XOR of the registers, without what lies past the end of a pass of `blocks` blocks.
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

/// From this block on, for registers that may reach past the end. It pays only with masked loads.
#[derive(Clone, Copy)]
pub struct Overhanging(pub usize);

impl Place for Overhanging {
    #[inline(always)]
    fn load<I: Isa, const N: usize>(self, isa: I, blocks: &[Block]) -> [I::V; N] {
        load_padded(isa, Array::slice_as_flattened(&blocks[self.0..]))
    }

    #[inline(always)]
    fn store<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: &mut [Block]) {
        let bytes = Array::slice_as_flattened_mut(&mut blocks[self.0..]);
        store_truncated(isa, registers, bytes);
    }

    #[inline(always)]
    fn sum<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: usize) -> I::V {
        sum(truncate(isa, registers, blocks - self.0))
    }
}
