//! What the mode asks of a cipher.

#[cfg(feature = "aes")]
pub mod aes;
pub mod any_cipher;
#[cfg(feature = "gift")]
pub mod gift;
#[cfg(any(feature = "aes", feature = "gift"))]
mod own_cipher;

use crate::chunks::Chunks;
use bitlane_support::{Backend, secret::Zero};
use cipher::{
    Block, BlockSizeUser,
    array::{Array, ArraySize},
};

/// A block cipher as [`LightMac`](crate::LightMac) runs it.
///
/// The trait is sealed. Further ciphers come in through [`CipherEngine`](crate::CipherEngine).
pub trait Engine: Sealed {}

impl<E: Sealed> Engine for E {}

/// Half of a key pair. Other crates cannot make one, and so no engine to call the methods below on.
pub struct HalfKey<'a>(&'a [u8]);

impl<'a> HalfKey<'a> {
    pub(crate) fn both(pair: &'a [u8]) -> (Self, Self) {
        let (first, second) = pair.split_at(pair.len() / 2);
        (Self(first), Self(second))
    }

    fn as_key<N: ArraySize>(&self) -> &'a Array<u8, N> {
        self.0.try_into().expect("half of a pair is one key")
    }
}

/// One expanded key.
pub trait Sealed: BlockSizeUser + Sized {
    /// The bytes in two keys.
    type KeyPairSize: ArraySize;
    /// Room for a block.
    type BlockRoom: Zero + AsRef<[u8]> + AsMut<[u8]>;
    /// Room for [`Self::BATCH_CHUNKS`] chunks.
    type BatchRoom: Zero + AsRef<[u8]> + AsMut<[u8]>;
    /// The chunks that are worth waiting for when updates are small.
    const BATCH_CHUNKS: usize;

    /// Expands half of a key pair, for the fastest backend.
    fn expand(key: HalfKey<'_>) -> Self;

    /// Encrypts each block.
    fn encrypt(&self, blocks: &mut [Block<Self>]);

    /// Adds the encryption of each chunk, behind its counter, to `sum`. There is at least one.
    fn absorb<const S: usize>(&self, chunks: Chunks<'_, Self::BlockSize, S>, sum: &mut Block<Self>);
}

/// An engine over one of bitlane's ciphers.
pub trait WithBackends: Sealed {
    /// [`Sealed::expand`] for `backend`, if the CPU and the cipher have it.
    fn expand_for(key: HalfKey<'_>, backend: Backend) -> Option<Self>;

    /// The backend that this key runs on.
    fn backend(&self) -> Backend;
}
