//! Bit planes, in integers or in vectors.

use bitlane_simd::{Aligned, Block, Direction, outline};
use bitlane_support::aes::fixsliced::{LastRound, Slicing, run_rounds};
use bitlane_support::block::Kernel;
use cipher::{InOut, InOutBuf, consts::U16, typenum::Unsigned};

#[derive(Clone, Copy)]
pub struct Bitsliced<'a, S> {
    pub slicing: S,
    pub keys: &'a [Aligned],
}

impl<S: Slicing> Kernel for Bitsliced<'_, S> {
    type BlockSize = U16;
    type BatchSize = S::BatchSize;

    #[inline(always)]
    fn one<D: Direction>(self, block: InOut<'_, '_, Block>) {
        self.many::<D>(block.into_buf().into_chunks().0);
    }

    #[inline(always)]
    fn many<D: Direction>(self, mut blocks: InOutBuf<'_, '_, Block>) {
        let Self { slicing, keys } = self;
        outline!(slicing.isa(), callee_stack: 256, {
            while !blocks.is_empty() {
                let count = blocks.len().min(S::BatchSize::USIZE);
                let (mut batch, rest) = blocks.split_at(count);
                let output = run_rounds::<S, D>(
                    slicing,
                    slicing.pack(batch.get_in()),
                    keys.len() / S::KEY_BLOCKS - 1,
                    LastRound::WithoutMixColumns,
                    #[inline(always)]
                    |round| slicing.round_key(round, keys),
                );
                slicing.unpack(output, batch.get_out());
                blocks = rest;
            }
        });
    }
}
