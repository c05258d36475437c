//! Many messages in one call. Unlike the rest of this crate, [`AeadBatch`] and [`BatchMessage`] are
//! public for good: the AEAD crates and the facade re-export them.

use crate::authenticated::Call;
use aead::{AeadCore, AeadInOut, Error, Nonce, Result, Tag};
use core::fmt;

/// Seals or opens many messages in one call, in place and without allocating.
///
/// Every AEAD of bitlane implements this. SUNDAE and Deoxys-II run messages side by side, which is faster than
/// one at a time. For the others it is a plain loop.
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
    /// The result of the latest call for this message. Before any call it is an error.
    pub result: Result<()>,
}

impl<'a, A: AeadCore> BatchMessage<'a, A> {
    /// A message for a batch. Its `result` is an error until a call has succeeded.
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

/// Seals or opens one message of a batch by itself.
#[inline(never)]
pub fn run_alone<A: AeadInOut>(call: Call, message: &mut BatchMessage<'_, A>) {
    let (cipher, nonce, ad) = (message.cipher, message.nonce, message.associated_data);
    let buffer = (&mut *message.buffer).into();
    message.result = match call {
        Call::Seal => cipher
            .encrypt_inout_detached(nonce, ad, buffer)
            .map(|tag| *message.tag = tag),
        Call::Open => cipher.decrypt_inout_detached(nonce, ad, buffer, message.tag),
    };
}

/// A batch as a plain loop.
#[inline(always)]
pub fn one_by_one<A: AeadInOut>(call: Call, messages: &mut [BatchMessage<'_, A>]) {
    for message in messages {
        run_alone(call, message);
    }
}

/// Implements [`AeadBatch`] by `$run`, a function like [`one_by_one`]. Without one, the type is a
/// newtype over a [`SealCore`](crate::authenticated::SealCore), which runs the batch.
#[macro_export]
macro_rules! impl_aead_batch {
    ([$($generics:tt)*] $type:ty) => {
        $crate::impl_aead_batch!([$($generics)*] $type, |call, messages| {
            $crate::authenticated::SealCore::batch(call, messages, |cipher: &Self| &*cipher.0)
        });
    };
    ([$($generics:tt)*] $type:ty, $run:expr) => {
        const _: () = {
            use $crate::authenticated::Call;
            use $crate::batch::{AeadBatch, BatchMessage};

            impl<$($generics)*> $type {
                fn run_batch(call: Call, messages: &mut [BatchMessage<'_, Self>]) {
                    ($run)(call, messages);
                }
            }

            impl<$($generics)*> AeadBatch for $type {
                #[inline]
                fn encrypt_batch(messages: &mut [BatchMessage<'_, Self>]) {
                    Self::run_batch(Call::Seal, messages);
                }

                #[inline]
                fn decrypt_batch(messages: &mut [BatchMessage<'_, Self>]) {
                    Self::run_batch(Call::Open, messages);
                }
            }
        };
    };
}
