//! Bit planes, in integers or in vectors. Each block of a batch has its own tweak.

use crate::engine::{Engine, Outcome, Register, Tweaked};
use crate::tweakey::H_ORDER;
use crate::{pass::Pass, place::Place};
use bitlane_aes::internal::fixsliced::{LastRound, Planes, Slicing, down_column, run_rounds};
use bitlane_simd::registers::xor;
use bitlane_simd::{Aligned, Block, Direction, Isa, outline, unroll};
use cipher::{Array, typenum::Unsigned};

type Batch<S> = Array<Block, <S as Slicing>::BatchSize>;

/// One copy of the code serves both key sizes.
#[derive(Clone, Copy)]
pub struct Bitsliced<'a, S> {
    pub slicing: S,
    pub key_parts: &'a [Aligned],
}

impl<S: Slicing> Bitsliced<'_, S> {
    #[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
    fn pack(self, blocks: &Batch<S>) -> Planes<S> {
        self.slicing.pack(blocks)
    }

    #[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
    fn unpack(self, planes: Planes<S>, blocks: &mut Batch<S>) {
        self.slicing.unpack(planes, blocks);
    }

    /// The planes of the tweaks in each round of a period.
    #[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
    fn images(self, tweaks: Planes<S>) -> [Planes<S>; H_ORDER] {
        // h is ShiftRows after a move up the columns. The layout of the next round absorbs
        // the ShiftRows, as it does for the state.
        let mut images = [tweaks; H_ORDER];
        unroll!(for round in 0..7 {
            images[round + 1] = down_column(self.slicing, images[round], 1, round);
        });
        images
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

    /// Runs the first `count` blocks of `pass`, and returns their sum. If the last batch has room
    /// for `rest` and encrypts, it takes `rest` too, and the second result is its encryption.
    #[inline(always)]
    pub fn run_start<P: Pass>(
        self,
        tweak: Register<Self>,
        pass: &mut P,
        count: usize,
        rest: Option<Tweaked<Register<Self>>>,
    ) -> (Register<Self>, Option<Register<Self>>) {
        let isa = self.isa();
        let (mut sum, mut encrypted_rest) = (isa.zero(), None);
        let (mut tweaks, mut blocks) = <(Batch<S>, Batch<S>)>::default();
        for first in (0..count).step_by(S::BatchSize::USIZE) {
            let filled = S::BatchSize::USIZE.min(count - first);
            for i in 0..filled {
                tweaks[i] = isa.to_block(tweak ^ isa.load_be((first + i) as u128));
                blocks[i] = isa.to_block(pass.input::<_, 1>(isa, Place::at(first + i))[0]);
            }
            let rest = rest.filter(|_| filled < S::BatchSize::USIZE && !P::Direction::DECRYPT);
            if let Some(rest) = rest {
                tweaks[filled] = isa.to_block(rest.tweak);
                blocks[filled] = isa.to_block(rest.block);
            }

            self.transform::<P::Direction>(&tweaks, &mut blocks);

            for i in 0..filled {
                sum ^= pass.output(isa, Place::at(first + i), [isa.load_block(&blocks[i])]);
            }
            if rest.is_some() {
                encrypted_rest = Some(isa.load_block(&blocks[filled]));
            }
        }
        (sum, encrypted_rest)
    }
}

impl<S: Slicing> Engine for Bitsliced<'_, S> {
    type Isa = S::Isa;

    #[inline(always)]
    fn isa(self) -> S::Isa {
        self.slicing.isa()
    }

    #[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
    fn one<D: Direction>(self, tweak: Register<Self>, block: Register<Self>) -> Register<Self> {
        let isa = self.isa();
        let (mut tweaks, mut blocks) = <(Batch<S>, Batch<S>)>::default();
        (tweaks[0], blocks[0]) = (isa.to_block(tweak), isa.to_block(block));
        self.transform::<D>(&tweaks, &mut blocks);
        isa.load_block(&blocks[0])
    }

    #[inline(always)]
    fn run<P: Pass>(
        self,
        tweak: Register<Self>,
        mut pass: P,
        rest: Option<Tweaked<Register<Self>>>,
    ) -> Outcome<Register<Self>> {
        let count = pass.blocks();
        let (sum, encrypted) = self.run_start(tweak, &mut pass, count, rest);
        let rest = self.encrypt_rest(rest, encrypted);
        Outcome { sum, rest }
    }
}
