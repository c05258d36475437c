//! The linear mix between the layers: `W' = 2 * W + X` and `Y = W' + W`.

use bitlane_simd::{Doubling, Isa, Narrow};

/// The mix over a sequence of registers, in one direction.
///
/// A wide register needs the `W` before each of its blocks. That is computed from the two registers
/// before, which keeps the move between lanes off the chain.
#[derive(Clone, Copy)]
pub struct Mix<I: Isa> {
    isa: I,
    /// `W` after each block of the latest register.
    w: I::V,
    latest_input: I::V,
}

impl<I: Isa> Mix<I> {
    /// For [`Self::forward`], from `w`.
    #[inline(always)]
    pub fn for_sealing(isa: I, w: Narrow<I>) -> Self {
        // As if the latest register had taken W from zero to `w`.
        let latest_input = isa.broadcast(w);
        let w = if I::BLOCKS == 1 {
            latest_input
        } else {
            isa.zero().straddle(latest_input)
        };
        Self {
            isa,
            w,
            latest_input,
        }
    }

    /// For [`Self::backward`], from `w`.
    #[inline(always)]
    pub fn for_opening(isa: I, w: Narrow<I>) -> Self {
        // As if the latest register had left W as it was.
        Self {
            isa,
            w: isa.broadcast(w),
            latest_input: isa.zero(),
        }
    }

    /// From the first layer's `X` to the second layer's `Y`.
    #[inline(always)]
    pub fn forward(&mut self, x: I::V) -> I::V {
        let mut before = self.w;
        if I::BLOCKS == 2 {
            before = before.double() ^ self.latest_input.straddle(x);
        }
        (self.w, self.latest_input) = (before.double() ^ x, x);
        self.w ^ before
    }

    /// From `Y` back to `X`.
    #[inline(always)]
    pub fn backward(&mut self, y: I::V) -> I::V {
        let mut before = self.w;
        if I::BLOCKS == 2 {
            before ^= self.latest_input.straddle(y);
        }
        (self.w, self.latest_input) = (before ^ y, y);
        self.w ^ before.double()
    }

    /// `W` after the latest block.
    #[inline(always)]
    pub fn w(&self) -> Narrow<I> {
        let last = self.isa.to_block(self.w.straddle(self.w));
        self.isa.narrow().load_block(&last)
    }
}
