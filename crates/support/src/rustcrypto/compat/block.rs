//! `BlockCipher`, `BlockEncrypt` and `BlockDecrypt` of `cipher` 0.4.

use crate::block::{Kernel, KernelJob};
use bitlane_simd::Direction;
pub use bitlane_simd::renew_blocks;
use cipher::array::{Array, ArraySize};
use cipher_04::consts::{U1, U2, U4, U8, U16, U32, U64};
use cipher_04::generic_array::{ArrayLength, GenericArray};
use cipher_04::inout::{InOut, InOutBuf};
use cipher_04::{Block, BlockBackend, BlockClosure, BlockSizeUser};
use cipher_04::{ParBlocks, ParBlocksSizeUser, Unsigned};
use core::marker::PhantomData;

/// The same input and output, in the newer types.
#[inline(always)]
pub fn renew_block<'i, 'o, N: ArraySize + ArrayLength<u8>>(
    block: InOut<'i, 'o, GenericArray<u8, N>>,
) -> cipher::InOut<'i, 'o, Array<u8, N>> {
    let mut blocks = renew_blocks(block.into_buf().into_chunks().0).into_iter();
    blocks.next().expect("a block is one chunk of its own size")
}

/// The job of running a mode's closure in the direction `D`.
pub struct Mode<F, D>(pub F, pub PhantomData<D>);

impl<F: BlockClosure<BlockSize: ArraySize>, D: Direction> KernelJob<F::BlockSize> for Mode<F, D> {
    type Direction = D;

    #[inline(always)]
    fn run<K: Kernel<BlockSize = F::BlockSize>>(self, kernel: K) {
        let Self(f, _) = self;
        // No bound can say that a kernel's batch size is also a length of the older arrays.
        match K::BatchSize::USIZE {
            2 => f.call(&mut ModeBackend::<K, D, U2>(kernel, PhantomData)),
            4 => f.call(&mut ModeBackend::<K, D, U4>(kernel, PhantomData)),
            8 => f.call(&mut ModeBackend::<K, D, U8>(kernel, PhantomData)),
            16 => f.call(&mut ModeBackend::<K, D, U16>(kernel, PhantomData)),
            32 => f.call(&mut ModeBackend::<K, D, U32>(kernel, PhantomData)),
            64 => f.call(&mut ModeBackend::<K, D, U64>(kernel, PhantomData)),
            _ => f.call(&mut ModeBackend::<K, D, U1>(kernel, PhantomData)),
        }
    }
}

/// A kernel, as the backend that a mode's closure is given.
struct ModeBackend<K, D, BatchSize>(K, PhantomData<(D, BatchSize)>);

impl<K: Kernel<BlockSize: ArrayLength<u8>>, D, N> BlockSizeUser for ModeBackend<K, D, N> {
    type BlockSize = K::BlockSize;
}

impl<K, D, N> ParBlocksSizeUser for ModeBackend<K, D, N>
where
    K: Kernel<BlockSize: ArrayLength<u8>>,
    N: ArrayLength<GenericArray<u8, K::BlockSize>>,
{
    type ParBlocksSize = N;
}

impl<K, D: Direction, N> BlockBackend for ModeBackend<K, D, N>
where
    K: Kernel<BlockSize: ArrayLength<u8>>,
    N: ArrayLength<GenericArray<u8, K::BlockSize>>,
{
    #[inline(always)]
    fn proc_block(&mut self, block: InOut<'_, '_, Block<Self>>) {
        self.0.one::<D>(renew_block(block));
    }

    #[inline(always)]
    fn proc_par_blocks(&mut self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
        let blocks = renew_blocks(blocks.into_buf());
        if N::USIZE == K::BatchSize::USIZE {
            self.0.batch::<D>(blocks.into_chunks().0.get(0));
        } else {
            self.0.many::<D>(blocks);
        }
    }

    #[inline(always)]
    fn proc_tail_blocks(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.0.many::<D>(renew_blocks(blocks));
    }
}

/// Implements the older traits for a newtype over a `BlockCore` that has the newer ones.
#[macro_export]
macro_rules! impl_cipher_04 {
    ($name:ident, block: $block_size:ty) => {
        impl $crate::cipher_04::BlockSizeUser for $name {
            type BlockSize = $block_size;
        }

        impl $crate::cipher_04::BlockCipher for $name {}
    };
    ($name:ident, $direction:ident, $older:ident, $newer:ident:
        $with_backend:ident, $one:ident, $one_in_place:ident, $one_b2b:ident,
        $many:ident, $many_in_place:ident, $many_b2b:ident
    ) => {
        const _: () = {
            use $crate::block::with_kernel;
            use $crate::cipher_04::inout::{InOut, InOutBuf, NotEqualError};
            use $crate::cipher_04::{Block, BlockClosure, $older};
            use $crate::compat::block::{Mode, renew_block, renew_blocks};
            use $crate::simd::$direction;

            impl $older for $name {
                #[inline]
                fn $with_backend(&self, f: impl BlockClosure<BlockSize = Self::BlockSize>) {
                    with_kernel(&*self.0, Mode(f, core::marker::PhantomData::<$direction>));
                }

                #[inline]
                fn $one(&self, block: InOut<'_, '_, Block<Self>>) {
                    $crate::cipher::$newer::$one(self, renew_block(block));
                }

                #[inline]
                fn $many(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                    $crate::cipher::$newer::$many(self, renew_blocks(blocks));
                }

                $crate::impl_block_cipher! {
                    @in_terms_of $older: $one, $one_in_place, $one_b2b, $many, $many_in_place, $many_b2b
                }
            }
        };
    };
}
