//! From chunks to registers.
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

    /// The batches of [`Self::batched`]. There must be at least one chunk.
    #[inline(always)]
    pub fn batches(&self, width: usize) -> Batches<'_, S> {
        let start = self.batched(width).start;
        Batches {
            windows: &self.bytes[start * Self::RATE - S..],
            before: self.count(start - 1),
            width,
        }
    }
}

/// A counter of `S` bytes and then zeros, as a little-endian integer.
#[inline(always)]
pub fn counter<const S: usize>(count: u64) -> u128 {
    (count << (64 - 8 * S)).swap_bytes().into()
}

pub struct Batches<'a, const S: usize> {
    windows: &'a [u8],
    before: u64,
    width: usize,
}

impl<const S: usize> Batches<'_, S> {
    /// The base of the next batch, if there is one.
    #[inline(always)]
    pub fn next_base<I: Isa>(&self, isa: I) -> I::V {
        isa.load_le(counter::<S>(self.before.wrapping_add(1)))
    }
}

impl<'a, const S: usize> Iterator for Batches<'a, S> {
    type Item = Windows<'a, S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let len = self.width * (16 - S);
        let windows = Windows(self.windows.get(..S + len)?);
        self.windows = &self.windows[len..];
        self.before += self.width as u64;
        Some(windows)
    }
}

/// The overlapping windows of a batch.
#[derive(Clone, Copy)]
pub struct Windows<'a, const S: usize>(&'a [u8]);

impl<const S: usize> Windows<'_, S> {
    /// Register `i` of the batch's blocks, on a `base` that may be zero.
    #[inline(always)]
    pub fn register<I: Isa>(self, isa: I, i: usize, base: I::V) -> I::V {
        let (first, last) = if I::BLOCKS == 2 && S == 8 {
            // These two windows are neighbours in memory, so one load takes both.
            (i / 2 * 4 + i % 2, i / 2 * 4 + i % 2 + 2)
        } else {
            (I::BLOCKS * i, I::BLOCKS * (i + 1) - 1)
        };
        let windows = [self.window(first), self.window(last)];
        let counters = [
            Array(counter::<S>(first as u64).to_le_bytes()),
            Array(counter::<S>(last as u64).to_le_bytes()),
        ];
        let chunk_bytes = const { &Aligned((u128::MAX << (8 * S)).to_le_bytes()) };
        let counter_bytes = const { &Aligned((!(u128::MAX << (8 * S))).to_le_bytes()) };
        // With both masks, this becomes one blend.
        let blended = isa.load(&windows) & isa.splat(chunk_bytes) | base & isa.splat(counter_bytes);
        blended ^ isa.load(&counters)
    }

    #[inline(always)]
    fn window(self, index: usize) -> Block {
        Block::slice_as_chunks(&self.0[index * (16 - S)..]).0[0]
    }

    /// The batch's chunks, back to back.
    #[cfg(feature = "aes")]
    #[inline(always)]
    pub fn chunks(&self) -> &[Block] {
        Block::slice_as_chunks(&self.0[S..]).0
    }
}
