//! Chunks of a message, and the way to their sum that suits any cipher.

use bitlane_support::secret::Secret;
use cipher::array::{Array, ArraySize};
use core::marker::PhantomData;

/// Whole chunks, each of which fills a block of `N` bytes behind a counter of `S`.
pub struct Chunks<'a, N, const S: usize> {
    /// How many chunks come before these. The count of the last one fits the counter.
    before: u64,
    pub bytes: &'a [u8],
    block_size: PhantomData<N>,
}

impl<'a, N: ArraySize, const S: usize> Chunks<'a, N, S> {
    /// The bytes in a chunk.
    pub const RATE: usize = N::USIZE - S;

    #[inline(always)]
    pub fn new(before: u64, bytes: &'a [u8]) -> Self {
        Self {
            before,
            bytes,
            block_size: PhantomData,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.bytes.len() / Self::RATE
    }

    /// The counter's value for the chunk at `index`.
    #[inline(always)]
    pub fn count(&self, index: usize) -> u64 {
        self.before + index as u64 + 1
    }

    #[inline(always)]
    pub fn chunk(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * Self::RATE..][..Self::RATE]
    }

    /// Adds the encryptions of the chunks at `indices` to `sum`, by way of memory.
    #[inline(always)]
    pub fn absorb_staged(
        &self,
        mut indices: impl Iterator<Item = usize>,
        encrypt: impl Fn(&mut [Array<u8, N>]),
        sum: &mut Array<u8, N>,
    ) {
        let mut room = Secret::<[u8; 256]>::default();
        let blocks = Array::<u8, N>::slice_as_chunks_mut(&mut *room).0;
        loop {
            let mut filled = 0;
            for (block, index) in blocks.iter_mut().zip(&mut indices) {
                block[..S].copy_from_slice(&self.count(index).to_be_bytes()[8 - S..]);
                block[S..].copy_from_slice(self.chunk(index));
                filled += 1;
            }
            if filled == 0 {
                return;
            }
            encrypt(&mut blocks[..filled]);
            add(&blocks[..filled], sum);
        }
    }
}

#[cfg(any(feature = "aes", feature = "gift"))]
impl<'a, N: ArraySize, const S: usize> Chunks<'a, N, S> {
    /// The same chunks, where `S` is known to be `SAME`.
    #[inline(always)]
    pub fn cast<const SAME: usize>(self) -> Chunks<'a, N, SAME> {
        assert_eq!(S, SAME);
        Chunks::new(self.before, self.bytes)
    }
}

/// Adds each of `blocks` to `sum`.
#[inline(always)]
fn add<N: ArraySize>(blocks: &[Array<u8, N>], sum: &mut Array<u8, N>) {
    let mut total = sum.clone();
    for block in blocks {
        for i in 0..N::USIZE {
            total[i] ^= block[i];
        }
    }
    *sum = total;
}
