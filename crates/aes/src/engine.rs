//! What a mode of operation runs on.

use crate::backend::instructions::Instructions;
use bitlane_simd::{Aes, Block, Direction, Isa, Narrow, enter};
use bitlane_support::block::Kernel;
use cipher::array::{Array, ArraySize};
use cipher::{InOut, InOutBuf, consts::U16};

/// AES under one key on one instruction set. Call it with the features entered.
///
/// Only a key that was expanded for both directions can decrypt.
pub trait Engine: Copy {
    /// The widest registers that the engine works on.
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

/// An engine, as the kernel behind the `cipher` traits.
#[derive(Clone, Copy)]
pub(crate) struct Codebook<E>(pub E);

impl<E: Engine> Kernel for Codebook<E> {
    type BlockSize = U16;
    type BatchSize = E::BatchSize;

    #[inline(always)]
    fn one<D: Direction>(self, mut block: InOut<'_, '_, Block>) {
        enter!(self.0.isa(), {
            let isa = self.0.isa().narrow();
            *block.get_out() = isa.to_block(self.0.one::<D>(isa.load_block(block.get_in())));
        });
    }

    #[inline(always)]
    fn batch<D: Direction>(self, blocks: InOut<'_, '_, Array<Block, E::BatchSize>>) {
        enter!(self.0.isa(), self.0.many::<D>(blocks.into_buf()));
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>) {
        enter!(self.0.isa(), self.0.many::<D>(blocks));
    }
}
