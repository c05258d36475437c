//! How many blocks each backend likes to be given.

use super::bytesliced::SIDE_BY_SIDE;
use super::dispatch::{Task, dispatch};
use super::{bitsliced, sbox::Sbox};
use bitlane_simd::{Isa, SMALL_CORE, bytewise::BytewiseIsa, target::WIDEST_BLOCKS};

/// The greatest [`Sizes::together`] in this build.
pub const MOST_TOGETHER: usize = {
    let vectors = 16 * WIDEST_BLOCKS * SIDE_BY_SIDE;
    if vectors > bitsliced::WIDTH {
        vectors
    } else {
        bitsliced::WIDTH
    }
};

/// The numbers of blocks that suit a backend. All but `fewest` are powers of two.
pub struct Sizes {
    /// A batch on its usual registers.
    pub batch: usize,
    /// The blocks in a batch on its narrowest, its usual and its widest registers.
    units: [usize; 3],
    /// The most blocks that go through the rounds together: the widest batches, side by side.
    pub together: usize,
    /// Only blocks past the last multiple of this may go singly. It is `batch`, or with AVX-512
    /// `together`, since there that many blocks take little longer than one batch.
    span: usize,
    /// They do if there are fewer than this. From here on, a padded batch is faster.
    fewest: usize,
}

impl Sizes {
    #[inline]
    pub fn of(isa: BytewiseIsa) -> Self {
        dispatch(isa, Measure)
    }

    /// How many of `count` blocks should go in batches. The others go singly.
    #[inline(always)]
    pub fn batched(&self, count: usize) -> usize {
        match count & (self.span - 1) {
            // A batch takes 2 KiB of stack.
            _ if SMALL_CORE => 0,
            tail if tail < self.fewest => count - tail,
            _ => count,
        }
    }

    /// The blocks in the smallest batches that hold `count`.
    #[inline(always)]
    pub fn padded(&self, count: usize) -> usize {
        let [narrow, wide, widest] = self.units;
        if count <= narrow {
            narrow
        } else if count <= wide {
            wide
        } else {
            (count + widest - 1) & !(widest - 1)
        }
    }
}

/// Finds a backend's [`Sizes`].
struct Measure;

impl Task for Measure {
    type Output = Sizes;

    #[inline(always)]
    fn on_vectors<N: Sbox, W: Sbox, X: Sbox>(self, _: N, _: W, _: X) -> Sizes {
        let (batch, widest_batch) = (16 * W::Isa::BLOCKS, 16 * X::Isa::BLOCKS);
        let together = widest_batch * SIDE_BY_SIDE;
        Sizes {
            batch,
            units: [16, batch, widest_batch],
            together,
            span: if widest_batch > batch {
                together
            } else {
                batch
            },
            fewest: 3 + W::BLOCKS_AT_ONCE,
        }
    }

    #[inline(always)]
    fn on_integers(self) -> Sizes {
        Sizes {
            batch: bitsliced::WIDTH,
            // The bitsliced kernel takes any number of blocks, so they need no padding.
            units: [1; 3],
            together: bitsliced::WIDTH,
            span: bitsliced::WIDTH,
            fewest: bitsliced::WIDTH / 7,
        }
    }
}
