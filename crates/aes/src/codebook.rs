//! Each block by itself: the kernel behind the `cipher` traits.

use crate::engine::Engine;
use bitlane_simd::{Block, Direction, Isa, enter};
use bitlane_support::block::Kernel;
use cipher::{Array, InOut, InOutBuf, consts::U16};

#[derive(Clone, Copy)]
pub struct Codebook<E>(pub E);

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
