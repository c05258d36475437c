//! What a mode of operation runs on.

use crate::backend::lanes::{IntegerLanes, Lanes};
use bitlane_simd::{Block, Direction, Isa, ShuffleIsa};
use cipher::{array::ArraySize, typenum::Unsigned};

/// The greatest [`Form::WIDTH`] of any [`Engine::batch`] in this build.
pub const MAX_WIDTH: usize = match ShuffleIsa::MAX_BLOCKS {
    0 => <IntegerLanes as Lanes>::Count::USIZE,
    blocks => 8 * blocks,
};

/// A keyed cipher on a few blocks, held in whatever form its rounds like best.
///
/// XOR works in any form, so a chain packs only what it absorbs and unpacks only what it outputs.
/// Call the methods with the features entered.
pub trait Form: Copy {
    /// The blocks, packed.
    type State: Copy;
    /// How many [`Block`]s of 16 bytes a state holds.
    const WIDTH: usize;

    /// Packs the first [`Self::WIDTH`] blocks, and panics if there are fewer.
    fn pack(self, blocks: &[Block]) -> Self::State;

    /// The inverse of [`Self::pack`].
    fn unpack(self, state: Self::State, blocks: &mut [Block]);

    /// The XOR of each block of `a` with its block of `b`.
    fn xor(self, a: Self::State, b: Self::State) -> Self::State;

    /// Encrypts or decrypts each block.
    fn transform<D: Direction>(self, state: Self::State) -> Self::State;
}

/// Two blocks that take turns in a form for one, on a core whose registers hold no more.
#[allow(dead_code, reason = "only for words of 32 bits")]
#[derive(Clone, Copy)]
pub struct InTurn<F>(pub F);

impl<F: Form> Form for InTurn<F> {
    type State = [F::State; 2];
    const WIDTH: usize = 2 * F::WIDTH;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Self::State {
        [self.0.pack(blocks), self.0.pack(&blocks[F::WIDTH..])]
    }

    #[inline(always)]
    fn unpack(self, [first, second]: Self::State, blocks: &mut [Block]) {
        self.0.unpack(first, blocks);
        self.0.unpack(second, &mut blocks[F::WIDTH..]);
    }

    #[inline(always)]
    fn xor(self, a: Self::State, b: Self::State) -> Self::State {
        [self.0.xor(a[0], b[0]), self.0.xor(a[1], b[1])]
    }

    #[inline(always)]
    fn transform<D: Direction>(self, [first, second]: Self::State) -> Self::State {
        [self.0.transform::<D>(first), self.0.transform::<D>(second)]
    }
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

/// One key on one instruction set, in a form for each use.
#[derive(Clone, Copy)]
pub struct Engine<I, One, Two, Many, L> {
    /// The instruction set whose features the forms need.
    pub isa: I,
    /// One block, with the least latency.
    pub one: One,
    /// Two blocks, with the least latency.
    pub two: Two,
    /// Many blocks, with the most throughput.
    pub batch: Many,
    /// The lanes for a [`LaneKeys`](crate::internal::LaneKeys), where each block has its own key.
    pub lanes: L,
}

impl<I, One, Two, Many, L> Engine<I, One, Two, Many, L> {
    #[inline(always)]
    pub(crate) fn new(isa: I, one: One, two: Two, batch: Many, lanes: L) -> Self {
        Self {
            isa,
            one,
            two,
            batch,
            lanes,
        }
    }
}

/// Work for whichever [`Engine`] a key has.
pub trait Job {
    /// The result of the work.
    type Output;

    /// Does the work. Mark it `#[inline(always)]`.
    fn run(
        self,
        engine: Engine<impl Isa, impl Form, impl Form, impl Batch, impl Lanes>,
    ) -> Self::Output;
}
