//! Where some registers lie among the blocks of a pass.

use bitlane_simd::registers::{load, load_padded, store, store_truncated, sum, truncate};
use bitlane_simd::{Block, Isa};
use cipher::Array;

#[derive(Clone, Copy)]
pub struct Place {
    /// The index of their first block.
    first: usize,
    /// Whether they may reach past the end. It is a constant, once inlined.
    overhangs: bool,
}

impl Place {
    /// For registers that the blocks fill.
    #[inline(always)]
    pub fn at(first: usize) -> Self {
        let overhangs = false;
        Self { first, overhangs }
    }

    /// For registers that may reach past the last block.
    #[inline(always)]
    pub fn overhanging(first: usize) -> Self {
        let overhangs = true;
        Self { first, overhangs }
    }

    #[inline(always)]
    pub fn load<I: Isa, const N: usize>(self, isa: I, blocks: &[Block]) -> [I::V; N] {
        let blocks = &blocks[self.first..];
        if self.overhangs {
            load_padded(isa, Array::slice_as_flattened(blocks))
        } else {
            load(isa, blocks)
        }
    }

    #[inline(always)]
    pub fn store<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: &mut [Block]) {
        let blocks = &mut blocks[self.first..];
        if self.overhangs {
            store_truncated(isa, registers, Array::slice_as_flattened_mut(blocks));
        } else {
            store(isa, registers, blocks);
        }
    }

    /// The XOR of the registers, but for what lies past a pass of `blocks`.
    #[inline(always)]
    pub fn sum<I: Isa, const N: usize>(self, isa: I, registers: [I::V; N], blocks: usize) -> I::V {
        if self.overhangs {
            sum(truncate(isa, registers, blocks - self.first))
        } else {
            sum(registers)
        }
    }
}
