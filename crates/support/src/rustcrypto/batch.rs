//! Many messages in one call. Unlike the rest of this crate, these two items are public for good:
//! the AEAD crates and the facade re-export them.

use aead::{AeadCore, AeadInOut, Error, Nonce, Result, Tag};
use core::fmt;

/// An AEAD that seals or opens many messages side by side, in place and without allocating.
///
/// The messages may differ in key, nonce, associated data and length. Each gets the bytes and the
/// [result](BatchMessage::result) that [`AeadInOut`]'s detached methods would give it alone.
pub trait AeadBatch: AeadInOut + Sized {
    /// Encrypts each buffer and writes its tag.
    fn encrypt_batch(messages: &mut [BatchMessage<'_, Self>]);

    /// Decrypts each buffer and checks its tag. **Look at each message's result**: the buffer of
    /// one that is not authentic is all zeros, and the others are unaffected.
    fn decrypt_batch(messages: &mut [BatchMessage<'_, Self>]);
}

/// One message for [`AeadBatch`].
#[non_exhaustive]
pub struct BatchMessage<'a, A: AeadCore> {
    /// The key. Messages under one key are fastest if they all refer to one value.
    pub cipher: &'a A,
    /// The nonce.
    pub nonce: &'a Nonce<A>,
    /// Data that is authenticated but not encrypted.
    pub associated_data: &'a [u8],
    /// The plaintext or the ciphertext, without the tag. A call replaces one with the other.
    pub buffer: &'a mut [u8],
    /// The tag, which encryption writes and decryption only reads.
    pub tag: &'a mut Tag<A>,
    /// How the latest call ended for this message. Before any call it is an error.
    pub result: Result<()>,
}

impl<'a, A: AeadCore> BatchMessage<'a, A> {
    /// A message that no call has seen yet.
    #[inline]
    pub fn new(
        cipher: &'a A,
        nonce: &'a Nonce<A>,
        associated_data: &'a [u8],
        buffer: &'a mut [u8],
        tag: &'a mut Tag<A>,
    ) -> Self {
        Self {
            cipher,
            nonce,
            associated_data,
            buffer,
            tag,
            result: Err(Error),
        }
    }
}

impl<A: AeadCore> fmt::Debug for BatchMessage<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchMessage")
            .field("result", &self.result)
            .finish_non_exhaustive()
    }
}
