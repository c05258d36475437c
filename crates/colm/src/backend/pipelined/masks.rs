//! The masks of one chunk after another.

use super::{Chunk, Window};
use bitlane_simd::pressure::in_memory;
use bitlane_simd::registers::{load, store};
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

pub struct Masks<'a, I> {
    isa: I,
    /// Those of the chunk just passed, and then those of the next.
    window: &'a mut Window,
}

impl<'a, I: Isa> Masks<'a, I> {
    const CHUNK_BLOCKS: usize = 4 * I::BLOCKS;

    #[inline(always)]
    pub fn after(isa: I, latest: &Aligned, window: &'a mut Window) -> Self {
        let mut masks = Self { isa, window };
        masks.set_next(first_chunk(isa, latest));
        masks
    }

    #[inline(always)]
    pub fn passed(&self) -> Chunk<I> {
        load(self.isa, &in_memory(self.window).0)
    }

    #[inline(always)]
    pub fn next(&self) -> Chunk<I> {
        load(self.isa, &in_memory(self.window).0[Self::CHUNK_BLOCKS..])
    }

    #[inline(always)]
    fn set_next(&mut self, masks: Chunk<I>) {
        store(self.isa, masks, &mut self.window.0[Self::CHUNK_BLOCKS..]);
    }

    /// Moves past a whole chunk.
    #[inline(always)]
    pub fn pass_chunk(&mut self) {
        let masks = self.next();
        store(self.isa, masks, &mut self.window.0);
        self.set_next(Doubling::continue_doubling(masks));
    }

    /// Goes back to just after the first `blocks` blocks of the chunk just passed.
    #[inline(always)]
    pub fn rewind(&mut self, blocks: usize) {
        self.set_next(load(self.isa, &self.window.0[blocks..]));
    }

    /// The same, and then moves past a tag, whose mask it returns.
    #[inline(always)]
    pub fn rewind_to_tag(&mut self, blocks: usize) -> Narrow<I> {
        let mask = self.isa.narrow().load_block(&self.window.0[blocks]);
        let mut masks: Chunk<I> = load(self.isa, &self.window.0[blocks..]);
        unroll!(for i in 0..4 {
            masks[i] = masks[i].double();
        });
        self.set_next(masks);
        mask
    }

    /// The last mask of the chunk just passed.
    #[inline(always)]
    pub fn latest(&self) -> Aligned {
        Aligned(self.window.0[Self::CHUNK_BLOCKS - 1].0)
    }
}
