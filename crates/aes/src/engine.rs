//! What a mode of operation runs on.

use crate::backend::instructions::Instructions;
use bitlane_simd::{Aes, Block, Direction, Isa, Narrow};
use cipher::{InOutBuf, array::ArraySize};

/// AES under one key on one instruction set. Call it with the features entered.
///
/// Only a key that was expanded for both directions can decrypt.
pub trait Engine: Copy {
    /// The registers that the engine works on, unless an input is long.
    type Isa: Isa;
    /// The fewest blocks that reach full speed.
    type BatchSize: ArraySize;
    /// Whether AES is a few instructions, worth inlining for each number of blocks.
    const INSTRUCTIONS: bool = false;

    /// The token of [`Self::Isa`].
    fn isa(self) -> Self::Isa;

    /// Transforms one block, with the least latency.
    fn one<D: Direction>(self, block: Narrow<Self::Isa>) -> Narrow<Self::Isa>;

    /// Transforms any number of blocks in memory.
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>);

    /// [`Self::many`] for blocks that were just written one by one. A wide load cannot be forwarded
    /// from narrow stores, so this keeps to narrow registers.
    #[inline(always)]
    fn few<D: Direction>(self, blocks: &mut [Block]) {
        self.many::<D>(blocks.into());
    }
}

/// Work for whichever [`Engine`] a key has.
pub trait Job {
    /// The result of the work.
    type Output;

    /// Does the work. Mark it `#[inline(always)]`.
    fn run<E: Engine>(self, engine: E) -> Self::Output;
}

/// Work that pays only with AES instructions, since it is interleaved with their rounds.
pub trait StitchedJob {
    /// Does the work. Mark it `#[inline(always)]`.
    fn run<A: Aes<Narrow: Aes>, const KEYS: usize>(self, engine: Instructions<'_, A, KEYS>);
}
