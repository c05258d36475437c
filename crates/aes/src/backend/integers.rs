//! Without vectors: a microcontroller's routine in assembly, or else bit planes in integers.

use super::bitsliced::Bitsliced;
use bitlane_simd::leaves::aes::{Cipher, DECRYPT, ENCRYPT};
use bitlane_simd::{Aligned, Block, Direction};
use bitlane_support::aes::fixsliced::{Slicing, Words};
use bitlane_support::block::Kernel;
use cipher::{InOut, InOutBuf, consts::U16};

/// The round keys.
#[derive(Clone, Copy)]
pub struct Integers<'a>(pub &'a [Aligned]);

impl Kernel for Integers<'_> {
    type BlockSize = U16;
    type BatchSize = <Words as Slicing>::BatchSize;

    #[inline(always)]
    fn one<D: Direction>(self, block: InOut<'_, '_, Block>) {
        self.many::<D>(block.into_buf().into_chunks().0);
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>) {
        // Here and not in a `match`: an AVR may have code at address zero, so LLVM would keep both arms.
        if const { routine::<D>().is_none() } {
            let (slicing, keys) = (Words, self.0);
            Bitsliced { slicing, keys }.many::<D>(blocks);
        } else if let Some(routine) = const { routine::<D>() } {
            routine(Aligned::as_arrays(self.0), blocks);
        }
    }
}

const fn routine<D: Direction>() -> Option<Cipher> {
    if D::DECRYPT { DECRYPT } else { ENCRYPT }
}
