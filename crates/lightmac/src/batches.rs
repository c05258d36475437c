//! From chunks to registers.
//!
//! A chunk's *window* is the 16 bytes that end with it, so only the counter is missing. A batch
//! starts at a count that its width divides, so its counters are one *base* XOR small constants.

use crate::chunks::Chunks;
use bitlane_simd::{Aligned, Block, Isa, unroll};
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

    /// Splits `batched`, of a narrower width, into batches of `width` and the indices on either side.
    #[inline(always)]
    pub fn widened(
        &self,
        batched: Range<usize>,
        width: usize,
    ) -> (Range<usize>, [Range<usize>; 2]) {
        let mut wide = self.batched(width);
        if wide.is_empty() {
            wide = batched.end..batched.end;
        }
        let sides = [batched.start..wide.start, wide.end..batched.end];
        (wide, sides)
    }

    /// The batches at `indices`, which are some of [`Self::batched`], and not none.
    #[inline(always)]
    pub fn batches(&self, indices: Range<usize>, width: usize) -> Batches<'_, S> {
        Batches {
            windows: &self.bytes[indices.start * Self::RATE - S..indices.end * Self::RATE],
            before: self.count(indices.start - 1),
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
        let (mut windows, mut counters) = ([Block::default(); 4], [Block::default(); 4]);
        unroll!(for lane in 0..(I::BLOCKS) {
            let index = if S == 8 {
                // Every second window follows in memory, so one load takes them all.
                i / 2 * 2 * I::BLOCKS + i % 2 + 2 * lane
            } else {
                I::BLOCKS * i + lane
            };
            windows[lane] = self.window(index);
            counters[lane] = Array(counter::<S>(index as u64).to_le_bytes());
        });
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
