//! Whole messages: slice to slice, and through the `aead` traits.

use crate::growing::InPlace;
use crate::key::VariantKey;
use crate::{Nonce, Tag};
use aead::{Buffer, Error, Result, inout::InOutBuf};
use bitlane_simd::Cursors;
use bitlane_support::verdict::{refuse, release_if};

/// The bodies of the public types' methods, whose documentation is in `impl_one_shot!` below.
impl<const TAU: usize, const LIMITED: bool> VariantKey<TAU, LIMITED> {
    #[inline(always)]
    pub fn seal_into(
        &self,
        nonce: &Nonce,
        ad: &[u8],
        message: &[u8],
        wire: &mut [u8],
    ) -> Result<usize> {
        let len = Self::wire_len(message.len()).ok_or(Error)?;
        let (data, tag) = wire
            .get_mut(..len)
            .and_then(<[u8]>::split_last_chunk_mut)
            .ok_or(Error)?;
        let data = &mut Cursors::apart(message, data);
        self.key.seal(TAU, &nonce.0, ad, data, tag.into());
        Ok(len)
    }

    #[inline(always)]
    pub fn open_into(
        &self,
        nonce: &Nonce,
        ad: &[u8],
        wire: &[u8],
        message: &mut [u8],
    ) -> Result<usize> {
        Self::admit_wire(wire.len())?;
        let (Some(len), Some((data, tag))) =
            (Self::message_len(wire.len()), wire.split_last_chunk())
        else {
            let longest_possible = message.len().min(wire.len().saturating_sub(16));
            return refuse(&mut message[..longest_possible]);
        };
        let message = message.get_mut(..len).ok_or(Error)?;
        let data = &mut Cursors::apart(data, message);
        let authentic = self.key.open(TAU, &nonce.0, ad, data, tag.into());
        release_if(authentic, message).map(|()| len)
    }

    #[inline(always)]
    pub fn encrypt_detached(
        &self,
        nonce: &Nonce,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &mut Tag,
    ) -> Result<()> {
        Self::admit_detached(buffer.len())?;
        let data = &mut Cursors::of(buffer.reborrow());
        self.key.seal(TAU, &nonce.0, ad, data, tag);
        Ok(())
    }

    #[inline(always)]
    pub fn decrypt_detached(
        &self,
        nonce: &Nonce,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag,
    ) -> Result<()> {
        Self::admit_detached(buffer.len())?;
        let data = &mut Cursors::of(buffer.reborrow());
        let authentic = self.key.open(TAU, &nonce.0, ad, data, tag);
        release_if(authentic, buffer.into_out())
    }

    /// `encrypt_in_place`, for a message that is longer than a segment.
    #[inline(always)]
    pub fn encrypt_segments(
        &self,
        nonce: &Nonce,
        ad: &[u8],
        buffer: &mut dyn Buffer,
    ) -> Result<()> {
        let wire_len = Self::wire_len(buffer.len()).ok_or(Error)?;
        let (key, tau, nonce) = (&self.key, TAU, &nonce.0);
        InPlace {
            key,
            tau,
            nonce,
            ad,
        }
        .seal(buffer, wire_len)
    }

    #[inline(always)]
    pub fn decrypt_in_place(
        &self,
        nonce: &Nonce,
        ad: &[u8],
        buffer: &mut dyn Buffer,
    ) -> Result<()> {
        let wire = buffer.as_mut();
        Self::admit_wire(wire.len())?;
        let len = Self::message_len(wire.len());
        let (data, tag) = wire.split_last_chunk_mut().ok_or(Error)?;
        let Some(len) = len else {
            return refuse(wire);
        };
        let data_len = data.len();
        let data = &mut Cursors::within(data, 0..data_len, 0..len);
        let authentic = self.key.open(TAU, &nonce.0, ad, data, (&*tag).into());
        release_if(authentic, wire)?;
        buffer.truncate(len);
        Ok(())
    }

    /// Refuses a message that is too long, or whose wire is more than a tag longer.
    #[inline(always)]
    fn admit_detached(message_len: usize) -> Result<()> {
        match Self::wire_len(message_len) {
            Some(len) if len - message_len == 16 => Ok(()),
            _ => Err(Error),
        }
    }

    /// Refuses a wire that is longer than that of the longest message.
    #[inline(always)]
    fn admit_wire(wire_len: usize) -> Result<()> {
        let longest = usize::try_from(Self::MAX_MESSAGE_LEN).ok();
        match longest.and_then(Self::wire_len) {
            Some(longest) if wire_len > longest => Err(Error),
            _ => Ok(()),
        }
    }
}

/// Gives a newtype over a [`VariantKey`] the methods and the traits for whole messages.
macro_rules! impl_one_shot {
    ([$($generics:tt)*] $type:ty, $key:ty) => {
        const _: () = {
            use aead::consts::{U8, U16};
            use aead::{AeadCore, AeadInOut, Buffer, Result, TagPosition, inout::InOutBuf};
            use $crate::{Nonce, Tag};

            impl<$($generics)*> $type {
                /// The length that a message has on the wire. `None` if this type takes no message
                /// so long, or if `usize` overflows.
                pub const fn wire_len(message_len: usize) -> Option<usize> {
                    <$key>::wire_len(message_len)
                }

                /// The inverse of [`Self::wire_len`]. `None` if no message has this wire length.
                pub const fn message_len(wire_len: usize) -> Option<usize> {
                    <$key>::message_len(wire_len)
                }

                /// Seals `message` into the start of `wire`, and returns the number of bytes written.
                ///
                /// # Errors
                ///
                /// If the message is too long, or `wire` is shorter than [`Self::wire_len`] says.
                /// `wire` is then unchanged.
                pub fn seal_into(
                    &self,
                    nonce: &Nonce,
                    associated_data: &[u8],
                    message: &[u8],
                    wire: &mut [u8],
                ) -> Result<usize> {
                    self.0.seal_into(nonce, associated_data, message, wire)
                }

                /// Opens `wire` into the start of `message`, and returns the number of bytes written.
                ///
                /// # Errors
                ///
                /// If `wire` is not authentic: the message's place is then all zeros. If no wire has
                /// this length, that place is taken to be 16 bytes shorter. Also if the message would
                /// be too long, or `message` is shorter than [`Self::message_len`] says, and it is
                /// then unchanged.
                pub fn open_into(
                    &self,
                    nonce: &Nonce,
                    associated_data: &[u8],
                    wire: &[u8],
                    message: &mut [u8],
                ) -> Result<usize> {
                    self.0.open_into(nonce, associated_data, wire, message)
                }
            }

            impl<$($generics)*> AeadCore for $type {
                type NonceSize = U8;
                type TagSize = U16;
                const TAG_POSITION: TagPosition = TagPosition::Postfix;
            }

            impl<$($generics)*> AeadInOut for $type {
                /// Returns the last 16 bytes of the wire as the tag.
                ///
                /// **This takes at most one segment**, since there is no room for intermediate tags.
                /// A longer message is an error, and the buffer is unchanged.
                #[inline]
                fn encrypt_inout_detached(
                    &self,
                    nonce: &Nonce,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                ) -> Result<Tag> {
                    let mut tag = Tag::default();
                    self.0.encrypt_detached(nonce, associated_data, buffer, &mut tag)?;
                    Ok(tag)
                }

                /// **This takes at most one segment.** A longer ciphertext is an error, and the
                /// buffer is unchanged.
                #[inline]
                fn decrypt_inout_detached(
                    &self,
                    nonce: &Nonce,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                    tag: &Tag,
                ) -> Result<()> {
                    self.0.decrypt_detached(nonce, associated_data, buffer, tag)
                }

                /// The buffer grows to [`Self::wire_len`], or is refused unchanged.
                #[inline]
                fn encrypt_in_place(
                    &self,
                    nonce: &Nonce,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    if <$key>::TAU > 0 && buffer.len() > 16 * <$key>::TAU {
                        self.0.encrypt_segments(nonce, associated_data, buffer)
                    } else {
                        bitlane_support::attached::seal(self, nonce, associated_data, buffer, |message, tag| {
                            self.0.encrypt_detached(nonce, associated_data, message.into(), tag)
                        })
                    }
                }

                /// After an error the whole buffer is zeros, unless it is too short for a tag or too
                /// long for this type.
                #[inline]
                fn decrypt_in_place(
                    &self,
                    nonce: &Nonce,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    self.0.decrypt_in_place(nonce, associated_data, buffer)
                }
            }
        };
        bitlane_support::impl_aead_batch!([$($generics)*] $type, bitlane_support::batch::one_by_one);
        bitlane_support::impl_dyn_aead! {
            [$($generics)*] $type,
            wire_len: |_, message_len| <$key>::wire_len(message_len),
            message_len: |_, wire_len| <$key>::message_len(wire_len),
            seal_into: Self::seal_into,
            open_into: Self::open_into
        }
        bitlane_support::compat::impl_aead!([$($generics)*] $type, nonce: aead::consts::U8, tag: aead::consts::U16);
    };
}
pub(crate) use impl_one_shot;
