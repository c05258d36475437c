//! Bit planes, in integers or in vectors. Each block of a batch has its own tweak.

use super::{pass::Pass, place::Place};
use crate::tweakey::H_ORDER;
use bitlane_simd::registers::xor;
use bitlane_simd::{
    Aligned, Block, Block128, Direction, Isa, inline_with_vectors, outline, unroll,
};
use bitlane_support::aes::fixsliced::{LastRound, Planes, Slicing, down_column, run_rounds};
use bitlane_support::seam::Tweaked;
use cipher::{Array, typenum::Unsigned};

type Batch<S> = Array<Block, <S as Slicing>::BatchSize>;

/// One copy of the code serves both key sizes.
#[derive(Clone, Copy)]
pub struct Bitsliced<'a, S> {
    pub slicing: S,
    pub key_parts: &'a [Aligned],
}

impl<S: Slicing> Bitsliced<'_, S> {
    #[inline(always)]
    fn pack(self, blocks: &Batch<S>) -> Planes<S> {
        inline_with_vectors!(self.slicing.pack(blocks))
    }

    #[inline(always)]
    fn unpack(self, planes: Planes<S>, blocks: &mut Batch<S>) {
        inline_with_vectors!(self.slicing.unpack(planes, blocks));
    }

    /// The planes of the tweaks in each round of a period.
    #[inline(always)]
    fn images(self, tweaks: Planes<S>) -> [Planes<S>; H_ORDER] {
        // h is ShiftRows after a move up the columns. The layout of the next round absorbs
        // the ShiftRows, as it does for the state.
        inline_with_vectors!({
            let mut images = [tweaks; H_ORDER];
            unroll!(for round in 0..7 {
                images[round + 1] = down_column(self.slicing, images[round], 1, round);
            });
            images
        })
    }

    #[inline(always)]
    fn transform<D: Direction>(self, tweaks: &Batch<S>, blocks: &mut Batch<S>) {
        let Self { slicing, key_parts } = self;
        outline!(slicing.isa(), {
            let images = self.images(self.pack(tweaks));
            let output = run_rounds::<S, D>(
                slicing,
                self.pack(blocks),
                key_parts.len() / S::KEY_BLOCKS - 1,
                LastRound::Full,
                #[inline(always)]
                |round| xor(slicing.round_key(round, key_parts), images[round % H_ORDER]),
            );
            self.unpack(output, blocks);
        });
    }

    #[inline(always)]
    pub fn one<D: Direction>(self, tweak: Block128, block: Block128) -> Block128 {
        let (mut tweaks, mut blocks) = <(Batch<S>, Batch<S>)>::default();
        (tweaks[0], blocks[0]) = (tweak.into(), block.into());
        self.transform::<D>(&tweaks, &mut blocks);
        blocks[0].into()
    }

    /// Runs the first `count` blocks of `pass`, and returns their sum. If the last batch encrypts and
    /// has room, it takes `extra` too, and leaves `None` there.
    #[inline(always)]
    pub fn run<P: Pass>(
        self,
        tweak: Block128,
        pass: &mut P,
        count: usize,
        extra: &mut Option<&mut Tweaked>,
    ) -> Block128 {
        let isa = self.slicing.isa();
        let mut sum = isa.zero();
        let (mut tweaks, mut blocks) = <(Batch<S>, Batch<S>)>::default();
        for first in (0..count).step_by(S::BatchSize::USIZE) {
            let filled = S::BatchSize::USIZE.min(count - first);
            for i in 0..filled {
                tweaks[i] = (tweak ^ Block128::from_be((first + i) as u128)).into();
                blocks[i] = isa.to_block(pass.input::<_, 1>(isa, Place::at(first + i))[0]);
            }
            let extra = extra.take_if(|_| filled < S::BatchSize::USIZE && !P::Direction::DECRYPT);
            if let Some(extra) = &extra {
                (tweaks[filled], blocks[filled]) = (extra.tweak.into(), extra.block.into());
            }

            self.transform::<P::Direction>(&tweaks, &mut blocks);

            for i in 0..filled {
                sum ^= pass.output(isa, Place::at(first + i), [isa.load_block(&blocks[i])]);
            }
            if let Some(extra) = extra {
                extra.block = blocks[filled].into();
            }
        }
        isa.to_block(sum).into()
    }
}
