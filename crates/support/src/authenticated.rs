//! The `aead` traits, for a scheme whose wire is a tag and a ciphertext as long as the message.

use crate::verdict::{Choice, release};
use aead::array::typenum::Unsigned;
use aead::{AeadCore, Buffer, Nonce, Result, Tag, TagPosition, inout::InOutBuf};

/// An authenticated cipher, without the failure rule.
pub trait SealCore: AeadCore {
    /// Encrypts `buffer` and returns the tag.
    fn seal(&self, nonce: &Nonce<Self>, ad: &[u8], buffer: InOutBuf<'_, '_, u8>) -> Tag<Self>;

    /// Turns a message that is followed by room for a tag into its wire.
    #[inline(always)]
    fn seal_wire(&self, nonce: &Nonce<Self>, ad: &[u8], wire: &mut [u8]) {
        let len = wire.len() - Self::TagSize::USIZE;
        let (message, room) = wire.split_at_mut(len);
        room.copy_from_slice(&self.seal(nonce, ad, message.into()));
        if Self::TAG_POSITION == TagPosition::Prefix {
            wire.rotate_right(Self::TagSize::USIZE);
        }
    }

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
        let authentic = self.open_unverified(nonce, ad, buffer.reborrow(), tag);
        release(authentic, buffer.into_out())
    }
}

/// Appends `room` zeros to `buffer`, or fails and leaves it as it was.
#[inline(always)]
pub fn make_room(buffer: &mut dyn Buffer, room: usize) -> Result<()> {
    const ZEROS: [u8; 256] = [0; 256];
    if room <= ZEROS.len() {
        return buffer.extend_from_slice(&ZEROS[..room]);
    }
    let len = buffer.len();
    (0..room)
        .step_by(ZEROS.len())
        .try_for_each(|made| buffer.extend_from_slice(&ZEROS[..ZEROS.len().min(room - made)]))
        .inspect_err(|_| buffer.truncate(len))
}

/// Implements `AeadInOut`, and with it `Aead` and `AeadInPlace`, for a newtype over a [`SealCore`].
/// The tag comes last, unless the arguments end with `Prefix`.
#[macro_export]
macro_rules! impl_aead {
    ($name:ident, nonce: $nonce_size:ty, tag: $tag_size:ty) => {
        $crate::impl_aead!($name, nonce: $nonce_size, tag: $tag_size, Postfix);
    };
    ($name:ident, nonce: $nonce_size:ty, tag: $tag_size:ty, $tag_position:ident) => {
        const _: () = {
            use $crate::aead::inout::InOutBuf;
            use $crate::aead::{AeadCore, AeadInOut, Buffer, Nonce, Result, Tag, TagPosition};
            use $crate::authenticated::{SealCore, make_room};

            fn seal_wire(cipher: &$name, nonce: &Nonce<$name>, ad: &[u8], wire: &mut [u8]) {
                cipher.0.seal_wire(nonce, ad, wire);
            }

            impl AeadCore for $name {
                type NonceSize = $nonce_size;
                type TagSize = $tag_size;
                const TAG_POSITION: TagPosition = TagPosition::$tag_position;
            }

            impl AeadInOut for $name {
                fn encrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                ) -> Result<Tag<Self>> {
                    Ok(self.0.seal(nonce, associated_data, buffer))
                }

                fn decrypt_inout_detached(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: InOutBuf<'_, '_, u8>,
                    tag: &Tag<Self>,
                ) -> Result<()> {
                    self.0.open(nonce, associated_data, buffer, tag)
                }

                // Inlined so that the caller's buffer type resolves the dynamic calls.
                #[inline]
                fn encrypt_in_place(
                    &self,
                    nonce: &Nonce<Self>,
                    associated_data: &[u8],
                    buffer: &mut dyn Buffer,
                ) -> Result<()> {
                    // Room is made first, so that a full buffer is refused unchanged. The trait's
                    // own method would by then have replaced the message.
                    make_room(buffer, size_of::<Tag<Self>>())?;
                    seal_wire(self, nonce, associated_data, buffer.as_mut());
                    Ok(())
                }
            }
        };
    };
}
