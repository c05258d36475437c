//! What the mode asks of a block cipher: chains for one message, and lanes for many.

#[cfg(feature = "aes")]
mod aes;
#[cfg(feature = "aes")]
mod aes_instructions;
#[cfg(feature = "gift")]
mod gift;

#[cfg(feature = "aes")]
pub use aes::Aes128;
#[cfg(feature = "gift")]
pub use gift::Gift;

use bitlane_simd::{Block, Isa, Narrow, Vector};
use bitlane_support::init::KeyCore;

/// An expanded key of a cipher with blocks of 16 bytes.
pub trait Cipher: KeyCore {
    /// Runs `job` on this key's chains, with the features entered.
    fn with_chains<J: ChainJob>(&self, job: J) -> J::Output;

    /// Whether this key's backend has lanes for messages that all have this key, or that do not.
    fn has_lanes(&self, one_key: bool) -> bool;

    /// Hints that this key will soon be admitted to a lane.
    fn prefetch_for_lane(&self);

    /// Runs `job` on those lanes, with the features entered.
    fn with_lanes<'a>(&'a self, one_key: bool, job: impl LaneJob<'a, Self>);
}

/// The cipher on `N` registers `V`, with the least latency from one encryption to the next.
pub trait Chain<V, const N: usize>: Copy {
    /// The blocks, in the cipher's inner form.
    type State: Copy;

    /// Converts to the inner form.
    fn pack(self, blocks: [V; N]) -> Self::State;

    /// The inverse of [`Self::pack`].
    fn unpack(self, state: Self::State) -> [V; N];

    /// Adds to each block its block of `addends`.
    fn add(self, state: Self::State, addends: [V; N]) -> Self::State;

    /// Encrypts each block.
    fn encrypt(self, state: Self::State) -> Self::State;

    /// [`Self::encrypt`] and then [`Self::add`], with the least latency.
    #[inline(always)]
    fn encrypt_and_add(self, state: Self::State, addends: [V; N]) -> Self::State {
        self.add(self.encrypt(state), addends)
    }

    /// Encrypts blocks that are in their plain form.
    #[inline(always)]
    fn encrypt_blocks(self, blocks: [V; N]) -> [V; N] {
        self.unpack(self.encrypt(self.pack(blocks)))
    }
}

/// Work on one message.
pub trait ChainJob {
    /// The result of the work.
    type Output;

    /// Does the work, where a register of `isa` holds one block. Mark it `#[inline(always)]`.
    fn run<I: Isa>(
        self,
        isa: I,
        one: impl Chain<I::V, 1>,
        two: impl Chain<I::V, 2>,
    ) -> Self::Output;
}

/// The most lanes of any backend.
pub const MAX_LANES: usize = 16;

/// The cipher `C` on the blocks of several messages.
///
/// In each turn every lane's block goes through [`Self::encrypt_early`], and then all of them through
/// [`Self::encrypt_together`]. An implementation encrypts in just one of the two.
pub trait Lanes<'a, C: ?Sized> {
    /// The instruction set.
    type Isa: Isa;
    /// The lanes: at most [`MAX_LANES`].
    const COUNT: usize;
    /// So many messages or fewer are faster one at a time.
    const TOO_FEW: usize;

    /// The token of [`Self::Isa`].
    fn isa(&self) -> Self::Isa;

    /// How many turns may pass between calls of [`Self::encrypt_together`].
    #[inline(always)]
    fn turns_at_a_time(&self) -> usize {
        1
    }

    /// Gives `key` to `lane`, or returns false if these lanes cannot use it.
    fn admit(&mut self, lane: usize, key: &'a C) -> bool;

    /// Encrypts the block of `lane`, if lanes need not wait for each other.
    #[inline(always)]
    fn encrypt_early(&self, _lane: usize, block: Narrow<Self::Isa>) -> Narrow<Self::Isa> {
        block
    }

    /// Encrypts the first [`Self::COUNT`] blocks, if they must go together.
    #[inline(always)]
    fn encrypt_together(&self, _blocks: &mut [Block; MAX_LANES]) {}

    /// All the lanes in eight registers, if they have a faster way through long stretches.
    fn in_registers(&self) -> Option<impl Chain<Vector<Self::Isa>, 8>>;
}

/// Work on many messages.
pub trait LaneJob<'a, C: ?Sized> {
    /// Does the work. Mark it `#[inline(always)]`.
    fn run(self, lanes: &mut impl Lanes<'a, C>);
}

/// Stands for a chain that some lanes do not have.
#[derive(Clone, Copy)]
pub enum NoChain {}

impl<V, const N: usize> Chain<V, N> for NoChain {
    type State = Self;

    fn pack(self, _: [V; N]) -> Self {
        self
    }

    fn unpack(self, _: Self) -> [V; N] {
        match self {}
    }

    fn encrypt(self, _: Self) -> Self {
        self
    }

    fn add(self, _: Self, _: [V; N]) -> Self {
        self
    }
}
