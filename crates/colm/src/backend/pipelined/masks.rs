//! The masks of one chunk after another.

use super::{Chunk, held, join, spill};
use bitlane_simd::registers::load;
use bitlane_simd::{Aligned, Block, Doubling, Isa, Narrow, unroll, unroll_long};

/// The masks that follow `latest`.
#[inline(always)]
pub fn first_chunk<I: Isa>(isa: I, latest: &Aligned) -> Chunk<I> {
    let narrow = isa.narrow();
    let mut mask = narrow.splat(latest);
    let mut blocks = [Block::default(); 16];
    unroll_long!(for i in 0..(4 * I::BLOCKS) {
        mask = mask.double();
        blocks[i] = narrow.to_block(mask);
    });
    load(isa, &blocks)
}

pub struct Masks<I: Isa> {
    isa: I,
    passed: Chunk<I>,
    next: Chunk<I>,
}

impl<I: Isa> Masks<I> {
    #[inline(always)]
    pub fn after(isa: I, latest: &Aligned) -> Self {
        let (passed, next) = ([isa.zero(); 4], first_chunk(isa, latest));
        Self { isa, passed, next }
    }

    /// Those of the chunk just passed.
    #[inline(always)]
    pub fn passed(&self) -> Chunk<I> {
        held::<I, _>(self).passed
    }

    #[inline(always)]
    pub fn next(&self) -> Chunk<I> {
        held::<I, _>(self).next
    }

    /// Moves past a whole chunk.
    #[inline(always)]
    pub fn pass_chunk(&mut self) {
        let masks = self.next();
        (self.passed, self.next) = (masks, Doubling::continue_doubling(masks));
    }

    /// Goes back to just after the first `blocks` blocks of the chunk just passed.
    #[inline(always)]
    pub fn rewind(&mut self, blocks: usize) {
        if blocks < 4 * I::BLOCKS {
            let window = spill(self.isa, join(self.passed, self.next));
            self.next = load(self.isa, &window[blocks..]);
        }
    }

    /// [`Self::rewind`] to just after a tag that follows those blocks. Returns the tag's mask.
    #[inline(always)]
    pub fn rewind_past_tag(&mut self, blocks: usize) -> Narrow<I> {
        let narrow = self.isa.narrow();
        if blocks + 1 == 4 * I::BLOCKS {
            // As with an interval of 127, where a tag just fills its chunk.
            return narrow.splat(&self.latest());
        }
        self.rewind(blocks);
        let mask = self.isa.block(self.next[0], 0);
        unroll!(for i in 0..4 {
            self.next[i] = self.next[i].double();
        });
        mask
    }

    /// The last mask of the chunk just passed.
    #[inline(always)]
    pub fn latest(&self) -> Aligned {
        let last = self.isa.block(self.passed[3], I::BLOCKS - 1);
        self.isa.narrow().to_aligned(last)
    }
}
