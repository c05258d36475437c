//! The linear mix between the layers: `W' = 2 * W + X` and `Y = W' + W`.

use bitlane_simd::{Direction, Doubling, Isa, Narrow, unroll};
use core::marker::PhantomData;

/// The mix over a sequence of registers: from `X` to `Y` when sealing, and back when opening.
///
/// Only opening takes wide registers. There the `W` before a block is the one a register earlier, plus
/// the inputs between, which keeps the moves between lanes off the chain.
#[derive(Clone, Copy)]
pub struct Mix<I: Isa, D> {
    isa: I,
    /// `W` after each block of the latest register.
    w: I::V,
    latest_input: I::V,
    direction: PhantomData<D>,
}

impl<I: Isa, D: Direction> Mix<I, D> {
    #[inline(always)]
    pub fn new(isa: I, w: Narrow<I>) -> Self {
        debug_assert!(I::BLOCKS == 1 || D::DECRYPT);
        Self {
            isa,
            // As if the latest block had left W as it was.
            w: isa.broadcast(w),
            latest_input: isa.zero(),
            direction: PhantomData,
        }
    }

    #[inline(always)]
    pub fn next(&mut self, input: I::V) -> I::V {
        let mut before = self.w;
        unroll!(for blocks in 0..(I::BLOCKS) {
            if blocks > 0 {
                before ^= self.latest_input.shift_blocks_into(input, blocks);
            }
        });
        (self.w, self.latest_input) = (Self::step(before, input), input);
        self.w ^ if D::DECRYPT { before.double() } else { before }
    }

    /// `W` after the latest block.
    #[inline(always)]
    pub fn w(&self) -> Narrow<I> {
        self.isa.block(self.w, I::BLOCKS - 1)
    }

    #[inline(always)]
    fn step(w: I::V, input: I::V) -> I::V {
        input ^ if D::DECRYPT { w } else { w.double() }
    }
}
