//! The `cipher::tweak` traits.

use crate::init::KeyCore;
use bitlane_simd::{Direction, guard_blocks};
use cipher::tweak::{Tweak, TweakBlockCipherDecBackend, TweakBlockCipherEncBackend, TweakSizeUser};
use cipher::{Block, BlockSizeUser, InOut};

/// A key of a tweakable block cipher.
pub trait TweakCore: BlockSizeUser + TweakSizeUser {
    /// Transforms one block.
    fn one<D: Direction>(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>);
}

/// [`TweakCore::one`], under the guard.
#[inline(always)]
pub fn one<D: Direction, C: TweakCore + KeyCore>(
    core: &C,
    tweak: &Tweak<C>,
    block: InOut<'_, '_, Block<C>>,
) {
    guard_blocks!(C::STACK, core.one::<D>(tweak, block));
}

/// A cipher, as the backend that a closure is given.
///
/// The traits have no call for many blocks, so nothing is gained by dispatching around the closure.
pub struct TweakBackend<'a, C: BlockSizeUser + TweakSizeUser>(pub &'a C);

impl<C: BlockSizeUser + TweakSizeUser> BlockSizeUser for TweakBackend<'_, C> {
    type BlockSize = C::BlockSize;
}

impl<C: BlockSizeUser + TweakSizeUser> TweakSizeUser for TweakBackend<'_, C> {
    type TweakSize = C::TweakSize;
}

// These call back into the public type, whose `impl_tweakable!` methods are not generic.
impl<C: cipher::TweakBlockCipherEncrypt> TweakBlockCipherEncBackend for TweakBackend<'_, C> {
    #[inline]
    fn encrypt_block_inout(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
        self.0.encrypt_block_inout(tweak, block);
    }
}

impl<C: cipher::TweakBlockCipherDecrypt> TweakBlockCipherDecBackend for TweakBackend<'_, C> {
    #[inline]
    fn decrypt_block_inout(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
        self.0.decrypt_block_inout(tweak, block);
    }
}

/// Implements `TweakBlockCipherEncrypt` and `TweakBlockCipherDecrypt` for a newtype over a
/// [`TweakCore`].
#[macro_export]
macro_rules! impl_tweakable {
    ($name:ident, block: $block_size:ty, tweak: $tweak_size:ty) => {
        impl $crate::cipher::BlockSizeUser for $name {
            type BlockSize = $block_size;
        }

        impl $crate::cipher::TweakSizeUser for $name {
            type TweakSize = $tweak_size;
        }

        $crate::impl_tweakable!(@direction $name, Encrypt, TweakBlockCipherEncrypt, TweakBlockCipherEncClosure:
            encrypt_with_backend, encrypt_block_inout);
        $crate::impl_tweakable!(@direction $name, Decrypt, TweakBlockCipherDecrypt, TweakBlockCipherDecClosure:
            decrypt_with_backend, decrypt_block_inout);
    };
    (@direction $name:ident, $direction:ident, $trait:ident, $closure:ident: $with_backend:ident, $one:ident) => {
        const _: () = {
            use $crate::cipher::{Block, InOut, Tweak, $closure, $trait};
            use $crate::tweakable::{TweakBackend, one};

            impl $trait for $name {
                #[inline]
                fn $with_backend(
                    &self,
                    f: impl $closure<BlockSize = Self::BlockSize, TweakSize = Self::TweakSize>,
                ) {
                    f.call(&TweakBackend(self));
                }

                fn $one(&self, tweak: &Tweak<Self>, block: InOut<'_, '_, Block<Self>>) {
                    one::<$crate::simd::$direction, _>(&*self.0, tweak, block);
                }
            }
        };
    };
}
