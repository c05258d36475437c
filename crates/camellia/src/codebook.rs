//! A key, as the core behind the `cipher` traits.

use crate::key::CamelliaKey;
use bitlane_simd::{Block, Direction, bytewise::BytewiseIsa};
use bitlane_support::block::{Batch, BlockCore, Kernel, KernelJob};
use bitlane_support::init::KeyCore;
use cipher::consts::{U16, U32, U64};
use cipher::{BlockSizeUser, InOut, InOutBuf, Key, KeySizeUser, array::ArraySize};
use core::marker::PhantomData;

/// A key of `N` bytes.
#[derive(Clone)]
pub struct SizedKey<N> {
    /// The same key, with its size as a value.
    pub key: CamelliaKey,
    size: PhantomData<N>,
}

impl<N: ArraySize> KeySizeUser for SizedKey<N> {
    type KeySize = N;
}

impl<N: ArraySize> KeyCore for SizedKey<N> {
    type Selection = BytewiseIsa;

    #[inline(always)]
    fn blank(isa: BytewiseIsa) -> Self {
        Self {
            key: CamelliaKey::blank(N::USIZE, isa),
            size: PhantomData,
        }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.key.fill(key);
    }

    #[inline(always)]
    fn selection(&self) -> BytewiseIsa {
        self.key.selection()
    }
}

impl<N> BlockSizeUser for SizedKey<N> {
    type BlockSize = U16;
}

impl<N> BlockCore for SizedKey<N> {
    /// A block takes too long for inlining to gain anything. A mode needs to know only the width of
    /// a batch, since most send what is left over block by block.
    #[inline(always)]
    fn with_kernel(&self, job: impl KernelJob<U16>) {
        match self.key.width() {
            16 => job.run(Codebook(&self.key, PhantomData::<U16>)),
            32 => job.run(Codebook(&self.key, PhantomData::<U32>)),
            _ => job.run(Codebook(&self.key, PhantomData::<U64>)),
        }
    }

    #[inline(always)]
    fn one<D: Direction>(&self, block: InOut<'_, '_, Block>) {
        self.key.one(D::DECRYPT, block);
    }

    #[inline(always)]
    fn many<D: Direction>(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.key.many(D::DECRYPT, None, blocks);
    }
}

#[derive(Clone, Copy)]
struct Codebook<'a, Width>(&'a CamelliaKey, PhantomData<Width>);

impl<Width: ArraySize> Kernel for Codebook<'_, Width> {
    type BlockSize = U16;
    type BatchSize = Width;

    #[inline(always)]
    fn one<D: Direction>(self, block: InOut<'_, '_, Block>) {
        self.0.one(D::DECRYPT, block);
    }

    #[inline(always)]
    fn batch<D: Direction>(self, blocks: InOut<'_, '_, Batch<Self>>) {
        self.many::<D>(blocks.into_buf());
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>) {
        self.0.many(D::DECRYPT, None, blocks);
    }
}
