//! Chunks to registers, with no byte moved.
//!
//! A chunk's *window* is the 16 bytes that end with it, so only the counter is missing. A batch
//! starts at a count that its width divides, so its counters are one *base* XOR small constants.

use crate::chunks::Chunks;
use bitlane_simd::{Aligned, Block, Isa};
use cipher::{Array, consts::U16};
use core::ops::Range;

impl<const S: usize> Chunks<'_, U16, S> {
    /// The indices that fall into batches of `width`, a power of two. Chunk 0 has no window.
    #[inline(always)]
    pub fn batched(&self, width: usize) -> Range<usize> {
        let start = width - (self.count(0) % width as u64) as usize;
        let start = start.min(self.len());
        start..start + (self.len() - start) / width * width
    }

    /// The indices that [`Self::batched`] leaves.
    #[inline(always)]
    pub fn around(&self, batched: Range<usize>) -> impl Iterator<Item = usize> + use<S> {
        let (start, skipped) = (batched.start, batched.len());
        (0..self.len() - skipped).map(move |i| if i < start { i } else { i + skipped })
    }

    /// The windows of the batch that starts at `index`.
    #[inline(always)]
    pub fn windows(&self, index: usize, width: usize) -> Windows<'_, S> {
        Windows(&self.bytes[index * Self::RATE - S..][..S + width * Self::RATE])
    }

    /// The counter for `index` and then zeros, as a little-endian integer.
    #[inline(always)]
    pub fn counter(&self, index: usize) -> u128 {
        (self.count(index) << (64 - 8 * S)).swap_bytes().into()
    }
}

/// The overlapping windows of a batch.
#[derive(Clone, Copy)]
pub struct Windows<'a, const S: usize>(&'a [u8]);

impl<const S: usize> Windows<'_, S> {
    /// Register `i` of the batch's blocks, without the base. Their order is arbitrary.
    #[inline(always)]
    pub fn register<I: Isa>(self, isa: I, i: usize) -> I::V {
        let (windows, [first, last]) = if I::BLOCKS == 2 && S == 8 {
            // Every other window follows on, so one load takes two.
            let first = i / 2 * 4 + i % 2;
            (isa.load(self.starting_at(first)), [first, first + 2])
        } else {
            let (first, last) = (I::BLOCKS * i, I::BLOCKS * (i + 1) - 1);
            let windows = [self.starting_at(first)[0], self.starting_at(last)[0]];
            (isa.load(&windows), [first, last])
        };
        let chunk_bytes = const { &Aligned((u128::MAX << (8 * S)).to_le_bytes()) };
        let counters = [Self::small_counter(first), Self::small_counter(last)];
        windows & isa.splat(chunk_bytes) ^ isa.load(&counters)
    }

    #[inline(always)]
    fn starting_at(&self, index: usize) -> &[Block] {
        Block::slice_as_chunks(&self.0[index * (16 - S)..]).0
    }

    #[inline(always)]
    fn small_counter(count: usize) -> Block {
        Array(((count as u128) << (8 * (S - 1))).to_le_bytes())
    }
}
