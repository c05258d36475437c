//! `AeadInPlace` of `aead` 0.5, and with it that version's `Aead`.

/// A buffer of `aead` 0.5, as one of 0.6.
pub struct Buffer05<'a>(pub &'a mut dyn aead_05::Buffer);

impl AsRef<[u8]> for Buffer05<'_> {
    #[inline(always)]
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl AsMut<[u8]> for Buffer05<'_> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [u8] {
        (*self.0).as_mut()
    }
}

impl aead::Buffer for Buffer05<'_> {
    #[inline(always)]
    fn extend_from_slice(&mut self, bytes: &[u8]) -> aead::Result<()> {
        self.0.extend_from_slice(bytes).or(Err(aead::Error))
    }

    #[inline(always)]
    fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }
}

/// Implements the older `AeadInPlace` for a type that has `AeadInOut`.
#[macro_export]
macro_rules! impl_aead_05 {
    ([$($generics:tt)*] $type:ty, nonce: $nonce_size:ty, tag: $tag_size:ty) => {
        const _: () = {
            use $crate::aead::AeadInOut;
            use $crate::aead_05::{AeadCore, AeadInPlace, Buffer, Error, Nonce, Result, Tag, consts::U0};
            use $crate::compat::authenticated::Buffer05;
            use $crate::compat::init::{ArrayLength, as_array};

            impl<$($generics)*> AeadCore for $type
            where
                $nonce_size: ArrayLength<u8>,
                $tag_size: ArrayLength<u8>,
            {
                type NonceSize = $nonce_size;
                type TagSize = $tag_size;
                type CiphertextOverhead = U0;
            }

            // The trait's own attached methods would put a leading tag last, leave out intermediate
            // ones, and lose the message in a full buffer.
            impl<$($generics)*> AeadInPlace for $type
            where
                $nonce_size: ArrayLength<u8>,
                $tag_size: ArrayLength<u8>,
            {
                #[inline]
                fn encrypt_in_place(&self, nonce: &Nonce<Self>, ad: &[u8], buffer: &mut dyn Buffer) -> Result<()> {
                    AeadInOut::encrypt_in_place(self, as_array(nonce), ad, &mut Buffer05(buffer)).or(Err(Error))
                }

                #[inline]
                fn decrypt_in_place(&self, nonce: &Nonce<Self>, ad: &[u8], buffer: &mut dyn Buffer) -> Result<()> {
                    AeadInOut::decrypt_in_place(self, as_array(nonce), ad, &mut Buffer05(buffer)).or(Err(Error))
                }

                #[inline]
                fn encrypt_in_place_detached(&self, nonce: &Nonce<Self>, ad: &[u8], buffer: &mut [u8]) -> Result<Tag<Self>> {
                    let tag = self.encrypt_inout_detached(as_array(nonce), ad, buffer.into()).or(Err(Error))?;
                    Ok(Tag::<Self>::clone_from_slice(&tag))
                }

                #[inline]
                fn decrypt_in_place_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    ad: &[u8],
                    buffer: &mut [u8],
                    tag: &Tag<Self>,
                ) -> Result<()> {
                    self.decrypt_inout_detached(as_array(nonce), ad, buffer.into(), as_array(tag)).or(Err(Error))
                }
            }
        };
    };
}
