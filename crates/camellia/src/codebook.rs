//! A key, as the core behind the `cipher` traits.

use crate::backend::sizes::Sizes;
use crate::bulk::{singles, transform};
use crate::key::{CamelliaKey, SizedKey};
use bitlane_simd::{Block, Direction};
use bitlane_support::block::{BlockCore, Kernel, KernelJob};
use cipher::consts::{U16, U32, U64};
use cipher::{BlockSizeUser, InOut, InOutBuf, array::ArraySize};
use core::marker::PhantomData;

impl<N> BlockSizeUser for SizedKey<N> {
    type BlockSize = U16;
}

impl<N> BlockCore for SizedKey<N> {
    /// A block takes so long that inlining the cipher into a mode would gain nothing. So all that a
    /// mode learns of the backend is the size of its batches.
    #[inline(always)]
    fn with_kernel<J: KernelJob<U16>>(&self, job: J) {
        match Sizes::of(self.0.isa).batch {
            16 => job.run(Codebook(&self.0, PhantomData::<U16>)),
            32 => job.run(Codebook(&self.0, PhantomData::<U32>)),
            _ => job.run(Codebook(&self.0, PhantomData::<U64>)),
        }
    }
}

#[derive(Clone, Copy)]
struct Codebook<'a, Width>(&'a CamelliaKey, PhantomData<Width>);

impl<Width: ArraySize> Kernel for Codebook<'_, Width> {
    type BlockSize = U16;
    type BatchSize = Width;

    #[inline(always)]
    fn one<D: Direction>(self, block: InOut<'_, '_, Block>) {
        singles(self.0, D::DECRYPT, block.into_buf().into_chunks().0);
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>) {
        transform(self.0, D::DECRYPT, blocks);
    }
}
