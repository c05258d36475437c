//! What every way of holding the state can do.

use bitlane_simd::Direction;
use bitlane_support::seam::Chain;
use cipher::array::ArraySize;

/// A [`Chain`] that can decrypt too.
pub trait Form: Chain {
    /// Encrypts or decrypts each block.
    fn transform<D: Direction>(self, state: Self::State) -> Self::State;
}

/// A form that is wide enough to reach full speed.
pub trait Batch: Form {
    /// The cipher's blocks in a state.
    type Blocks: ArraySize;
    /// The sibling for short batches. If it is narrower, it needs only the narrow instruction set.
    type Narrow: Batch;
    /// The sibling for long inputs. It is this form, or twice as wide.
    type Widest: Batch;

    /// The same key in [`Self::Narrow`].
    fn narrow(self) -> Self::Narrow;

    /// The same key in [`Self::Widest`].
    fn widest(self) -> Self::Widest;
}
