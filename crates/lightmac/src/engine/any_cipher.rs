//! Any block cipher, through its traits.

use super::HalfKey;
use super::Sealed;
use crate::chunks::Chunks;
use bitlane_support::zeroize::ZeroizeOnDrop;
use cipher::{Block, BlockCipherEncrypt, BlockSizeUser, KeyInit, array::ArraySize};
use core::ops::Add;

/// The [`Engine`](crate::Engine) for any block cipher `C` with blocks of up to 128 bytes.
///
/// The key is two keys of `C`, and the tag one block. `C` picks its own code, so there is no
/// [`BackendInit`](crate::BackendInit). Constant time is up to `C` too, and so is wiping whatever it
/// keeps on the heap.
///
/// ```
/// use bitlane_gift::Gift64;
/// use bitlane_lightmac::{CipherEngine, KeyInit, LightMac, Mac, MessageTooLong};
///
/// // Blocks of 8 bytes less a counter of 1: messages are shorter than 7 * 256 bytes.
/// let key = *b"0123456789abcdefghijklmnopqrstuv"; // In real use, 32 random bytes.
/// let mut mac = LightMac::<CipherEngine<Gift64>, 1>::new(&key.into());
/// mac.try_update(&[0; 7 * 256 - 1])?;
/// let tag = mac.clone().finalize().into_bytes();
///
/// assert_eq!(mac.try_update(&[0]), Err(MessageTooLong));
/// assert!(mac.verify(&tag).is_err());
/// # Ok::<(), MessageTooLong>(())
/// ```
#[derive(Clone)]
pub struct CipherEngine<C>(C);

impl<C: ZeroizeOnDrop> ZeroizeOnDrop for CipherEngine<C> {}

impl<C: BlockSizeUser> BlockSizeUser for CipherEngine<C> {
    type BlockSize = C::BlockSize;
}

impl<C> Sealed for CipherEngine<C>
where
    C: BlockCipherEncrypt + KeyInit<KeySize: Add<Output: ArraySize>>,
{
    type KeyPairSize = <C::KeySize as Add>::Output;
    type BlockRoom = [u8; 128];
    type BatchRoom = [u8; 128];
    const BATCH_CHUNKS: usize = 1;

    fn expand(key: HalfKey<'_>) -> Self {
        Self(C::new(key.as_key()))
    }

    fn encrypt(&self, blocks: &mut [Block<C>]) {
        self.0.encrypt_blocks(blocks);
    }

    fn absorb<const S: usize>(&self, chunks: Chunks<'_, C::BlockSize, S>, sum: &mut Block<C>) {
        chunks.absorb_staged(0..chunks.len(), |blocks| self.encrypt(blocks), sum);
    }
}
