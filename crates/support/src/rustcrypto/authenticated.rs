//! The `aead` traits, for a scheme whose wire is a tag and a ciphertext as long as the message.

use crate::batch::{BatchMessage, one_by_one};
use crate::verdict::{Choice, release, tags_match};
use crate::{guard, init::KeyCore};
use aead::{AeadCore, AeadInOut, Error, Nonce, Result, Tag, inout::InOutBuf};
use bitlane_simd::argument_barrier;

/// An authenticated cipher, without the failure rule.
pub trait SealCore: AeadCore {
    /// The most bytes of a message.
    const MAX_MESSAGE_LEN: u64 = u64::MAX;
    /// The most bytes of associated data.
    const MAX_AD_LEN: u64 = u64::MAX;

    /// Refuses lengths past the limits. Every route calls this before it writes anything.
    #[inline(always)]
    fn admit(&self, ad_len: usize, message_len: usize) -> Result<()> {
        let (ad_len, message_len) = (ad_len as u64, message_len as u64);
        let fits = ad_len <= Self::MAX_AD_LEN && message_len <= Self::MAX_MESSAGE_LEN;
        fits.then_some(()).ok_or(Error)
    }

    /// Encrypts `buffer` and writes the tag.
    fn seal(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut Tag<Self>,
    );

    /// Decrypts `buffer` and says whether the tag matches. The output is not yet fit to be seen.
    fn open_unverified(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Choice;

    /// Decrypts `buffer`, or fills its output with zeros.
    #[inline(always)]
    fn open(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        self.admit(ad.len(), buffer.len())?;
        let authentic = self.open_unverified(nonce, ad, buffer.reborrow(), tag);
        release(authentic, buffer.into_out())
    }

    /// Runs a batch of the public type `A`, whose core `core_of` finds.
    #[inline(always)]
    fn batch<A: AeadInOut<NonceSize = Self::NonceSize, TagSize = Self::TagSize>>(
        call: Call,
        messages: &mut [BatchMessage<'_, A>],
        _core_of: impl Fn(&A) -> &Self,
    ) {
        one_by_one(call, messages);
    }
}

/// [`SealCore::seal`], under the guard.
#[inline(always)]
pub fn seal<C: SealCore + KeyCore>(
    core: &C,
    nonce: &Nonce<C>,
    ad: &[u8],
    buffer: InOutBuf<'_, '_, u8>,
    tag: &mut Tag<C>,
) {
    let (ad, buffer) = argument_barrier(ad, buffer);
    guard!(C::STACK, {
        let (ad, buffer) = argument_barrier(ad, buffer);
        core.seal(nonce, ad, buffer, tag);
    });
}

/// [`SealCore::open`], under the guard.
#[inline(always)]
pub fn open<C: SealCore + KeyCore>(
    core: &C,
    nonce: &Nonce<C>,
    ad: &[u8],
    buffer: InOutBuf<'_, '_, u8>,
    tag: &Tag<C>,
) -> Result<()> {
    let (ad, buffer) = argument_barrier(ad, buffer);
    guard!(C::STACK, {
        let (ad, buffer) = argument_barrier(ad, buffer);
        core.open(nonce, ad, buffer, tag)
    })
}

/// What to do with a message. A value rather than a type, so that both share their code.
#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    /// Encrypt it.
    Seal,
    /// Decrypt it.
    Open,
}

/// A scheme that seals and opens by the same pass, which ends with the tag.
pub trait CryptCore: AeadCore {
    /// The most bytes of a message.
    const MAX_MESSAGE_LEN: u64;
    /// The most bytes of associated data.
    const MAX_AD_LEN: u64;

    /// Encrypts or decrypts `buffer`, and returns the tag that belongs with it.
    fn crypt(
        &self,
        call: Call,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Tag<Self>;
}

impl<C: CryptCore> SealCore for C {
    const MAX_MESSAGE_LEN: u64 = <C as CryptCore>::MAX_MESSAGE_LEN;
    const MAX_AD_LEN: u64 = <C as CryptCore>::MAX_AD_LEN;

    #[inline(always)]
    fn seal(&self, nonce: &Nonce<C>, ad: &[u8], buffer: InOutBuf<'_, '_, u8>, tag: &mut Tag<C>) {
        *tag = self.crypt(Call::Seal, nonce, ad, buffer);
    }

    #[inline(always)]
    fn open_unverified(
        &self,
        nonce: &Nonce<C>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<C>,
    ) -> Choice {
        tags_match(&self.crypt(Call::Open, nonce, ad, buffer), tag)
    }
}

/// Implements `AeadInOut`, and with it `Aead` and `AeadInPlace`, and `AeadBatch` and `DynAead`, for a
/// newtype over a [`SealCore`]. The tag comes last, unless the arguments end with `Prefix`. Generic
/// parameters go first, in square brackets.
#[macro_export]
macro_rules! impl_aead {
    ($([$($generics:tt)*])? $name:ident $(<$($argument:ident),+>)?, nonce: $nonce_size:ty, tag: $tag_size:ty) => {
        $crate::impl_aead!([$($($generics)*)?] $name $(<$($argument),+>)?, nonce: $nonce_size, tag: $tag_size, Postfix);
    };
    ($([$($generics:tt)*])? $name:ident $(<$($argument:ident),+>)?, nonce: $nonce_size:ty, tag: $tag_size:ty, $tag_position:ident) => {
        const _: () = {
            use $crate::aead::inout::InOutBuf;
            use $crate::aead::{AeadCore, AeadInOut, Buffer, Nonce, Result, Tag, TagPosition};
            use $crate::authenticated::{SealCore, open, seal};

            impl<$($($generics)*)?> AeadCore for $name<$($($argument),+)?> {
                type NonceSize = $nonce_size;
                type TagSize = $tag_size;
                const TAG_POSITION: TagPosition = TagPosition::$tag_position;
            }

            impl<$($($generics)*)?> $name<$($($argument),+)?> {
                // Inside a `Result` the tag would be misaligned, and reading it back could stall.
                fn seal_slice(&self, nonce: &Nonce<Self>, ad: &[u8], message: &mut [u8], tag: &mut Tag<Self>) {
                    seal(&*self.0, nonce, ad, message.into(), tag);
                }
            }

            impl<$($($generics)*)?> AeadInOut for $name<$($($argument),+)?> {
                fn encrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                ) -> Result<Tag<Self>> {
                    self.0.admit(associated_data.len(), buffer.len())?;
                    let mut tag = Tag::<Self>::default();
                    seal(&*self.0, nonce, associated_data, buffer, &mut tag);
                    Ok(tag)
                }

                fn decrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                    tag: &Tag<Self>,
                ) -> Result<()> {
                    open(&*self.0, nonce, associated_data, buffer, tag)
                }

                #[inline]
                fn encrypt_in_place(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    $crate::attached::seal(self, nonce, associated_data, buffer, |message, tag| {
                        self.0.admit(associated_data.len(), message.len())?;
                        self.seal_slice(nonce, associated_data, message, tag);
                        Ok(())
                    })
                }

                #[inline]
                fn decrypt_in_place(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    $crate::attached::open(self, nonce, associated_data, buffer)
                }
            }
        };
        $crate::impl_aead_batch!([$($($generics)*)?] $name<$($($argument),+)?>);
        $crate::impl_dyn_aead!([$($($generics)*)?] $name<$($($argument),+)?>);
        $crate::compat::impl_aead!([$($($generics)*)?] $name<$($($argument),+)?>, nonce: $nonce_size, tag: $tag_size);
    };
}
