//! The masks of one chunk after another.

use super::{Chunk, held, join, spill};
use bitlane_simd::registers::load;
use bitlane_simd::{Aligned, Block, Doubling, Isa, Narrow, unroll};

/// The masks that follow `latest`.
#[inline(always)]
pub fn first_chunk<I: Isa>(isa: I, latest: &Aligned) -> Chunk<I> {
    let narrow = isa.narrow();
    let mut mask = narrow.splat(latest);
    let mut blocks = [Block::default(); 8];
    unroll!(for i in 0..(4 * I::BLOCKS) {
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

    /// Moves past one block, and returns its mask.
    #[inline(always)]
    pub fn pass_tag(&mut self) -> Narrow<I> {
        let mask = self
            .isa
            .narrow()
            .load_block(&self.isa.to_block(self.next[0]));
        unroll!(for i in 0..4 {
            self.next[i] = self.next[i].double();
        });
        mask
    }

    /// The last mask of the chunk just passed.
    #[inline(always)]
    pub fn latest(&self) -> Aligned {
        self.isa
            .to_aligned(self.passed[3].slide_into(self.passed[3]))
    }
}
