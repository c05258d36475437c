//! The masks of one chunk after another.

use super::{Chunk, join, spill};
use bitlane_simd::registers::load;
use bitlane_simd::{Aligned, Block, Doubling, Isa, Narrow, unroll};

#[derive(Clone, Copy)]
pub struct Masks<I: Isa> {
    isa: I,
    /// The masks of the chunk that comes next.
    chunk: Chunk<I>,
    latest: I::V,
}

impl<I: Isa> Masks<I> {
    /// The masks that follow `latest`.
    #[inline(always)]
    pub fn after(isa: I, latest: &Aligned) -> Self {
        let narrow = isa.narrow();
        let mut mask = narrow.splat(latest);
        let mut blocks = [Block::default(); 8];
        unroll!(for i in 0..(4 * I::BLOCKS) {
            mask = mask.double();
            blocks[i] = narrow.to_block(mask);
        });
        Self {
            isa,
            chunk: load(isa, &blocks),
            latest: isa.splat(latest),
        }
    }

    /// Moves past a whole chunk, and returns its masks.
    #[inline(always)]
    pub fn pass_chunk(&mut self) -> Chunk<I> {
        let masks = self.chunk;
        (self.chunk, self.latest) = (Doubling::continue_doubling(masks), masks[3]);
        masks
    }

    /// Having passed a chunk with these `masks`, goes back to just after its first `blocks` blocks.
    #[inline(always)]
    pub fn rewind(&mut self, masks: Chunk<I>, blocks: usize) {
        if blocks < 4 * I::BLOCKS {
            let window = spill(self.isa, join(masks, self.chunk));
            self.chunk = load(self.isa, &window[blocks..]);
        }
    }

    /// The last mask of the latest whole chunk.
    #[inline(always)]
    pub fn latest(&self) -> Aligned {
        self.isa.to_aligned(self.latest.slide_into(self.latest))
    }

    /// Moves past one block, and returns its mask.
    #[inline(always)]
    pub fn pass_tag(&mut self) -> Narrow<I> {
        let mask = self
            .isa
            .narrow()
            .load_block(&self.isa.to_block(self.chunk[0]));
        unroll!(for i in 0..4 {
            self.chunk[i] = self.chunk[i].double();
        });
        mask
    }
}
