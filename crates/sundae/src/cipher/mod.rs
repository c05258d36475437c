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

use bitlane_simd::Isa;
use bitlane_support::init::KeyCore;

/// An expanded key of a cipher with blocks of 16 bytes.
pub trait Cipher: KeyCore + Sized {
    /// Runs `job` on this key's chains, with the features entered.
    fn with_chains<J: ChainJob>(&self, job: J) -> J::Output;

    /// The lanes of this key's backend, for messages that all have this key or that do not.
    fn width(&self, one_key: bool) -> Option<Width>;

    /// Hints that this key will soon be admitted to a lane.
    fn prefetch_for_lane(&self);

    /// Runs `job` on those lanes, with the features entered. Each of `own_keys` must have lanes.
    fn with_lanes(&self, own_keys: Option<&[&Self; MAX_LANES]>, job: impl LaneJob);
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

/// How many messages run side by side.
#[derive(Clone, Copy)]
pub struct Width {
    /// At most [`MAX_LANES`].
    pub lanes: usize,
    /// So many messages or fewer are faster one at a time.
    pub too_few: usize,
}

/// Work on many messages.
pub trait LaneJob {
    /// Does the work, with a lane for each block of `chain`. Mark it `#[inline(always)]`.
    fn run<I: Isa, const N: usize>(self, isa: I, chain: impl Chain<I::V, N>);
}
