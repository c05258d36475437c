//! Any block cipher, through its traits.

use super::sealed::{HalfKey, Sealed};
use crate::mode::KeyedCipher;
use bitlane_support::{secret::wipe, zeroize::ZeroizeOnDrop};
use cipher::array::{Array, ArraySize};
use cipher::{Block, BlockCipherEncrypt, BlockSizeUser, KeyInit};
use core::ops::Add;

/// The [`Engine`](crate::Engine) for any block cipher `C` with blocks of up to 128 bytes.
///
/// The key is two keys of `C`, and the tag is one block. `C` picks its own code, so there is no
/// [`BackendInit`](crate::BackendInit). Constant time is up to `C` too, and so is wiping whatever
/// it keeps on the heap.
///
/// `C` comes from another crate, and implements the traits of `cipher` 0.5:
///
/// ```
#[doc = crate::example::import!("{CipherEngine, Engine, KeyInit, LightMac, Mac}")]
///
/// type WithCounter32<C> = LightMac<CipherEngine<C>, 4>;
///
/// fn is_authentic<C>(key: &[u8], message: &[u8], tag: &[u8]) -> bool
/// where
///     CipherEngine<C>: Engine,
///     WithCounter32<C>: KeyInit + Mac,
/// {
///     WithCounter32::<C>::new_from_slice(key)
///         .is_ok_and(|mut mac| mac.try_update(message).is_ok() && mac.verify_slice(tag).is_ok())
/// }
/// ```
#[derive(Clone)]
pub struct CipherEngine<C>(C);

impl<C: ZeroizeOnDrop> ZeroizeOnDrop for CipherEngine<C> {}

impl<C: BlockSizeUser> BlockSizeUser for CipherEngine<C> {
    type BlockSize = C::BlockSize;
}

impl<C: BlockCipherEncrypt> KeyedCipher for CipherEngine<C> {
    type BlockBuffer = [u8; 128];
    type BatchBuffer = [u8; 128];
    const BATCH_CHUNKS: usize = 1;

    fn encrypt(&self, block: &mut Block<C>) {
        self.0.encrypt_block(block);
    }

    fn add_encryptions(&self, blocks: &mut [Block<C>], v: &mut Block<C>) {
        self.0.encrypt_blocks(blocks);
        // Unlike `v`, a local copy can stay in a register during the loop.
        let mut sum = v.clone();
        for block in &*blocks {
            for (sum, byte) in sum.iter_mut().zip(block) {
                *sum ^= byte;
            }
        }
        *v = sum;
        wipe(Array::slice_as_flattened_mut(blocks));
    }
}

impl<C> Sealed for CipherEngine<C>
where
    C: BlockCipherEncrypt + KeyInit<KeySize: Add<Output: ArraySize>>,
{
    type KeyPairSize = <C::KeySize as Add>::Output;

    /// `KeyInit` returns a cipher by value, so it cannot be expanded in place.
    fn reserve(key: HalfKey<'_>) -> Self {
        Self(C::new(key.as_key()))
    }

    fn expand(&mut self, _: HalfKey<'_>) {}
}
