//! The `cipher` traits for block ciphers.

use crate::init::KeyCore;
use bitlane_simd::{Decrypt, Direction, Encrypt, HAS_VECTORS, Portable, guard_blocks, outline};
use cipher::{
    Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherEncBackend,
    BlockCipherEncClosure, BlockSizeUser, InOut, InOutBuf, ParBlocks, ParBlocksSizeUser,
    array::{Array, ArraySize},
};
use core::marker::PhantomData;

/// The blocks that the kernel `K` takes at a time.
pub type Batch<K> = Array<Array<u8, <K as Kernel>::BlockSize>, <K as Kernel>::BatchSize>;

/// A keyed block cipher on one instruction set.
///
/// Each method enters the features itself, since a mode's closure may not have been inlined.
pub trait Kernel: Copy {
    /// The bytes in a block.
    type BlockSize: ArraySize;
    /// The blocks that it takes to reach full speed.
    type BatchSize: ArraySize;

    /// Transforms one block, with the least latency.
    fn one<D: Direction>(self, block: InOut<'_, '_, Array<u8, Self::BlockSize>>);

    /// Transforms one batch.
    #[inline(always)]
    fn batch<D: Direction>(self, blocks: InOut<'_, '_, Batch<Self>>) {
        self.many::<D>(blocks.into_buf());
    }

    /// Transforms any number of blocks.
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Array<u8, Self::BlockSize>>);
}

/// Work for whichever [`Kernel`] a key has.
pub trait KernelJob<BlockSize: ArraySize> {
    /// The direction in which it uses the kernel.
    type Direction: Direction;

    /// Whether the work is only the kernel's, and so spills nothing if that spills nothing.
    const KERNEL_ONLY: bool = false;

    /// Does the work.
    fn run<K: Kernel<BlockSize = BlockSize>>(self, kernel: K);
}

/// A key of a block cipher.
pub trait BlockCore: BlockSizeUser {
    /// Whether a kernel may keep blocks in the frame of the mode that calls it. That frame is not measured,
    /// so it needs a deeper wipe.
    const BUFFERS_IN_MODES: bool = true;

    /// Runs `job` on this key's kernel, with the features entered.
    fn with_kernel<J: KernelJob<Self::BlockSize>>(&self, job: J);

    /// Transforms one block.
    #[inline(always)]
    fn one<D: Direction>(&self, block: InOut<'_, '_, Block<Self>>) {
        self.with_kernel(Transform(block, PhantomData::<D>));
    }

    /// Transforms any number of blocks in one call of the kernel, which can then keep its keys in
    /// registers from batch to batch.
    #[inline(always)]
    fn many<D: Direction>(&self, mut blocks: InOutBuf<'_, '_, Block<Self>>) {
        // Reborrowing copies field by field. One wide copy would stall on the caller's narrow stores.
        self.with_kernel(Transform(blocks.reborrow(), PhantomData::<D>));
    }
}

/// [`BlockCore::with_kernel`], under the guard.
#[inline(always)]
pub fn with_kernel<C: BlockCore + KeyCore>(core: &C, job: impl KernelJob<C::BlockSize>) {
    if const { HAS_VECTORS && C::BUFFERS_IN_MODES } {
        outline!(Portable, callee_stack: 2048, core.with_kernel(job));
    } else {
        guard_blocks!(C::STACK, core.with_kernel(job));
    }
}

/// [`BlockCore::one`], under the guard.
#[inline(always)]
pub fn one<D: Direction, C: BlockCore + KeyCore>(core: &C, block: InOut<'_, '_, Block<C>>) {
    guard_blocks!(C::STACK, core.one::<D>(block));
}

/// [`BlockCore::many`], under the guard.
#[inline(always)]
pub fn many<D: Direction, C: BlockCore + KeyCore>(core: &C, blocks: InOutBuf<'_, '_, Block<C>>) {
    guard_blocks!(C::STACK, core.many::<D>(blocks));
}

/// The job of transforming one block, or a buffer of them, in the direction `D`.
struct Transform<Blocks, D>(Blocks, PhantomData<D>);

impl<N: ArraySize, D: Direction> KernelJob<N> for Transform<InOut<'_, '_, Array<u8, N>>, D> {
    type Direction = D;
    const KERNEL_ONLY: bool = true;

    #[inline(always)]
    fn run<K: Kernel<BlockSize = N>>(self, kernel: K) {
        kernel.one::<D>(self.0);
    }
}

impl<N: ArraySize, D: Direction> KernelJob<N> for Transform<InOutBuf<'_, '_, Array<u8, N>>, D> {
    type Direction = D;
    const KERNEL_ONLY: bool = true;

    #[inline(always)]
    fn run<K: Kernel<BlockSize = N>>(self, kernel: K) {
        kernel.many::<D>(self.0);
    }
}

/// The job of running a mode's closure in the direction `D`.
pub struct Mode<F, D>(pub F, pub PhantomData<D>);

/// A kernel, as the backend that a mode's closure is given.
struct ModeBackend<K>(K);

impl<K: Kernel> BlockSizeUser for ModeBackend<K> {
    type BlockSize = K::BlockSize;
}

impl<K: Kernel> ParBlocksSizeUser for ModeBackend<K> {
    type ParBlocksSize = K::BatchSize;
}

macro_rules! mode_direction {
    ($direction:ident, $closure:ident, $backend:ident: $one:ident, $batch:ident, $tail:ident) => {
        impl<F: $closure> KernelJob<F::BlockSize> for Mode<F, $direction> {
            type Direction = $direction;

            #[inline(always)]
            fn run<K: Kernel<BlockSize = F::BlockSize>>(self, kernel: K) {
                self.0.call(&ModeBackend(kernel));
            }
        }

        impl<K: Kernel> $backend for ModeBackend<K> {
            #[inline(always)]
            fn $one(&self, block: InOut<'_, '_, Block<Self>>) {
                self.0.one::<$direction>(block);
            }

            #[inline(always)]
            fn $batch(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
                self.0.batch::<$direction>(blocks);
            }

            #[inline(always)]
            fn $tail(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                self.0.many::<$direction>(blocks);
            }
        }
    };
}

mode_direction!(Encrypt, BlockCipherEncClosure, BlockCipherEncBackend: encrypt_block, encrypt_par_blocks, encrypt_tail_blocks);
mode_direction!(Decrypt, BlockCipherDecClosure, BlockCipherDecBackend: decrypt_block, decrypt_par_blocks, decrypt_tail_blocks);

/// Implements `BlockCipherEncrypt` (`encrypt`), `BlockCipherDecrypt` (`decrypt`) or both for a newtype
/// over a [`BlockCore`].
#[macro_export]
macro_rules! impl_block_cipher {
    ($name:ident, block: $block_size:ty, $($direction:ident),+) => {
        impl $crate::cipher::BlockSizeUser for $name {
            type BlockSize = $block_size;
        }

        $crate::compat::impl_block_cipher!($name, block: $block_size);
        $($crate::impl_block_cipher!(@$direction $name);)+
    };
    (@encrypt $name:ident) => {
        $crate::impl_block_cipher!(@direction $name, Encrypt, BlockCipherEncrypt, BlockCipherEncClosure, BlockEncrypt:
            encrypt_with_backend, encrypt_block_inout, encrypt_block, encrypt_block_b2b,
            encrypt_blocks_inout, encrypt_blocks, encrypt_blocks_b2b);
    };
    (@decrypt $name:ident) => {
        $crate::impl_block_cipher!(@direction $name, Decrypt, BlockCipherDecrypt, BlockCipherDecClosure, BlockDecrypt:
            decrypt_with_backend, decrypt_block_inout, decrypt_block, decrypt_block_b2b,
            decrypt_blocks_inout, decrypt_blocks, decrypt_blocks_b2b);
    };
    (@direction $name:ident, $direction:ident, $trait:ident, $closure:ident, $older:ident:
        $with_backend:ident, $one:ident, $one_in_place:ident, $one_b2b:ident,
        $many:ident, $many_in_place:ident, $many_b2b:ident
    ) => {
        const _: () = {
            use $crate::block::{Mode, many, one, with_kernel};
            use $crate::cipher::{Block, InOut, InOutBuf, inout::NotEqualError, $closure, $trait};
            use $crate::simd::$direction;

            impl $trait for $name {
                #[inline]
                fn $with_backend(&self, f: impl $closure<BlockSize = Self::BlockSize>) {
                    with_kernel(&*self.0, Mode(f, core::marker::PhantomData::<$direction>));
                }

                fn $one(&self, block: InOut<'_, '_, Block<Self>>) {
                    one::<$direction, _>(&*self.0, block);
                }

                fn $many(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                    many::<$direction, _>(&*self.0, blocks);
                }

                $crate::impl_block_cipher!(@in_terms_of $trait: $one, $one_in_place, $one_b2b,
                    $many, $many_in_place, $many_b2b);
            }
        };
        $crate::compat::impl_block_cipher!($name, $direction, $older, $trait:
            $with_backend, $one, $one_in_place, $one_b2b, $many, $many_in_place, $many_b2b);
    };
    // The traits' own versions of these go through a closure, which compiles in the caller's crate.
    (@in_terms_of $trait:ident:
        $one:ident, $one_in_place:ident, $one_b2b:ident, $many:ident, $many_in_place:ident, $many_b2b:ident
    ) => {
        #[inline]
        fn $one_in_place(&self, block: &mut Block<Self>) {
            $trait::$one(self, block.into());
        }

        #[inline]
        fn $one_b2b(&self, input: &Block<Self>, output: &mut Block<Self>) {
            $trait::$one(self, (input, output).into());
        }

        #[inline]
        fn $many_in_place(&self, blocks: &mut [Block<Self>]) {
            $trait::$many(self, blocks.into());
        }

        #[inline]
        fn $many_b2b(
            &self,
            input: &[Block<Self>],
            output: &mut [Block<Self>],
        ) -> Result<(), NotEqualError> {
            InOutBuf::new(input, output).map(|blocks| $trait::$many(self, blocks))
        }
    };
}
