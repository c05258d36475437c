//! Without AES instructions: bit planes for batches, and with SSSE3 or NEON vector permutes for single
//! blocks. The rounds take so long that one copy of each pass serves all these backends.

use super::{Backend, bitsliced, one_block, pass::Pass, place::At};
use crate::tweakey::Schedule;
use bitlane_simd::{Aes, AesMethods, Block, Block128, Direction, Encrypt, HAS_VECTORS};
use bitlane_simd::{Isa, Lookup, Portable};
use bitlane_support::aes::Table;
use bitlane_support::aes::fixsliced::{Slicing, Vectors, Words};
use bitlane_support::aes::vector_permute::{VectorPermute, blocks_to_slice};
use bitlane_support::seam::Tweaked;
use cipher::typenum::Unsigned;
use core::marker::PhantomData;

/// The most blocks in any backend's bit planes.
const BATCH: usize = if HAS_VECTORS {
    8
} else {
    <Words as Slicing>::BatchSize::USIZE
};

/// A key whose `isa` has no AES instructions.
#[derive(Clone, Copy)]
pub struct Software<'a>(pub Schedule<'a>);

impl Software<'_> {
    /// Encrypts or decrypts up to a batch of blocks, each under its own tweak.
    #[inline(never)]
    fn transform<D: Direction>(&self, tweaks: &[Block], blocks: &mut [Block]) {
        self.0.isa.dispatch(Transform {
            key: self.0,
            tweaks,
            blocks,
            direction: PhantomData::<D>,
        });
    }
}

impl Backend for Software<'_> {
    #[inline]
    fn one<D: Direction>(self, tweak: Block128, block: Block128) -> Block128 {
        let mut blocks = [block.into()];
        self.transform::<D>(&[tweak.into()], &mut blocks);
        blocks[0].into()
    }

    fn run<P: Pass>(
        self,
        tweak: Block128,
        mut pass: P,
        mut extra: Option<&mut Tweaked>,
    ) -> Block128 {
        let [mut tweaks, mut blocks] = [[Block::default(); BATCH]; 2];
        let mut sum = 0;
        for first in (0..pass.blocks()).step_by(BATCH) {
            let count = BATCH.min(pass.blocks() - first);
            for i in 0..count {
                tweaks[i] = (tweak ^ Block128::from_be((first + i) as u128)).into();
                let [input] = pass.input(Portable, At(first + i));
                blocks[i] = Portable.to_block(input);
                if P::SUMS_INPUT {
                    sum ^= input;
                }
            }
            let extra = extra.take_if(|_| count < BATCH && !P::Direction::DECRYPT);
            if let Some(extra) = &extra {
                (tweaks[count], blocks[count]) = (extra.tweak.into(), extra.block.into());
            }

            let filled = count + usize::from(extra.is_some());
            self.transform::<P::Direction>(&tweaks[..filled], &mut blocks[..filled]);

            for (i, block) in blocks[..count].iter().enumerate() {
                sum ^= pass.output(Portable, At(first + i), [Portable.load_block(block)]);
            }
            if let Some(extra) = extra {
                extra.block = blocks[count].into();
            }
        }
        if let Some(extra) = extra {
            extra.block = self.one::<Encrypt>(extra.tweak, extra.block);
        }
        Block128::from_le(sum)
    }
}

struct Transform<'a, D> {
    key: Schedule<'a>,
    tweaks: &'a [Block],
    blocks: &'a mut [Block],
    direction: PhantomData<D>,
}

impl<D: Direction> AesMethods for Transform<'_, D> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, _: A) {
        unreachable!("a key with AES instructions takes its own backend");
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) {
        if blocks_to_slice(self.blocks.len()) > 0 {
            let key_parts = self.key.keys.table(Table::Sliced);
            return bitsliced::transform::<D, _>(Vectors(isa), key_parts, self.tweaks, self.blocks);
        }
        let (aes, key_parts) = (VectorPermute(isa), self.key.key_parts());
        for (&tweak, place) in self.tweaks.iter().zip(self.blocks) {
            let (tweak, block) = (tweak.into(), (*place).into());
            *place = one_block::transform::<D, L>(isa, aes, key_parts, tweak, block).into();
        }
    }

    #[inline(always)]
    fn portable(self) {
        let width = <Words as Slicing>::BatchSize::USIZE;
        for (tweaks, blocks) in self.tweaks.chunks(width).zip(self.blocks.chunks_mut(width)) {
            bitsliced::transform::<D, _>(Words, self.key.keys.planes(), tweaks, blocks);
        }
    }
}
