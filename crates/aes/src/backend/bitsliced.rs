//! Bit planes, in integers or in vectors.

use crate::engine::Engine;
use bitlane_simd::{Aligned, Block, Direction, Isa, Narrow, outline};
use bitlane_support::aes::fixsliced::{LastRound, Slicing, run_rounds};
use cipher::{InOutBuf, typenum::Unsigned};

/// One copy of the code serves every key size and both kinds of key.
#[derive(Clone, Copy)]
pub struct Bitsliced<'a, S> {
    pub slicing: S,
    pub keys: &'a [Aligned],
}

impl<S: Slicing> Engine for Bitsliced<'_, S> {
    type Isa = S::Isa;
    type BatchSize = S::BatchSize;

    #[inline(always)]
    fn isa(self) -> S::Isa {
        self.slicing.isa()
    }

    #[inline(always)]
    fn one<D: Direction>(self, block: Narrow<S::Isa>) -> Narrow<S::Isa> {
        let mut blocks = [self.isa().to_block(block)];
        self.many::<D>(blocks.as_mut_slice().into());
        self.isa().load(&blocks)
    }

    #[inline(always)]
    fn many<D: Direction>(self, mut blocks: InOutBuf<'_, '_, Block>) {
        let Self { slicing, keys } = self;
        outline!(slicing.isa(), {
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
