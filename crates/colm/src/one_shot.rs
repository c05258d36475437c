//! Whole messages: slice to slice, and through the `aead` traits.

use crate::{Colm, Nonce, Tag};
use aead::consts::{U8, U16};
use aead::{AeadCore, AeadInOut, Buffer, Error, Result, TagPosition, inout::InOutBuf};
use bitlane_simd::Cursors;
use bitlane_support::authenticated::make_room;
use bitlane_support::verdict::{refuse, release};

impl<const TAU: usize> Colm<TAU> {
    /// Seals `message` into the start of `wire`, and returns the number of bytes written.
    ///
    /// # Errors
    ///
    /// If `wire` is shorter than [`Self::wire_len`] says. It is then unchanged.
    pub fn seal_into(
        &self,
        nonce: &Nonce,
        associated_data: &[u8],
        message: &[u8],
        wire: &mut [u8],
    ) -> Result<usize> {
        let len = Self::wire_len(message.len()).ok_or(Error)?;
        let (data, tag) = wire.get_mut(..len).ok_or(Error)?.split_at_mut(len - 16);
        let data = &mut Cursors::apart(message, data);
        tag.copy_from_slice(&self.0.key.seal(TAU, &nonce.0, associated_data, data));
        Ok(len)
    }

    /// Opens `wire` into the start of `message`, and returns the number of bytes written.
    ///
    /// # Errors
    ///
    /// If `wire` is not authentic: the message's place is then all zeros. If no wire has this length,
    /// that place is taken to be 16 bytes shorter. Also if `message` is shorter than
    /// [`Self::message_len`] says, and it is then unchanged.
    pub fn open_into(
        &self,
        nonce: &Nonce,
        associated_data: &[u8],
        wire: &[u8],
        message: &mut [u8],
    ) -> Result<usize> {
        let (Some(len), Some((data, tag))) =
            (Self::message_len(wire.len()), wire.split_last_chunk())
        else {
            let longest_possible = message.len().min(wire.len().saturating_sub(16));
            return refuse(&mut message[..longest_possible]);
        };
        let message = message.get_mut(..len).ok_or(Error)?;
        let data = &mut Cursors::apart(data, message);
        let authentic = self
            .0
            .key
            .open(TAU, &nonce.0, associated_data, data, tag.into());
        release(authentic, message).map(|()| len)
    }

    /// Refuses a message whose wire is more than a tag longer.
    fn check_detachable(message_len: usize) -> Result<()> {
        match Self::wire_len(message_len) {
            Some(len) if len - message_len == 16 => Ok(()),
            _ => Err(Error),
        }
    }
}

impl<const TAU: usize> AeadCore for Colm<TAU> {
    type NonceSize = U8;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<const TAU: usize> AeadInOut for Colm<TAU> {
    /// Returns the last 16 bytes of the wire as the tag.
    ///
    /// **For `TAU > 0` this takes at most one segment**, `16 * TAU` bytes, since there is no room for
    /// intermediate tags. A longer message is an error, and the buffer is unchanged.
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce,
        associated_data: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag> {
        Self::check_detachable(buffer.len())?;
        let data = &mut Cursors::of(buffer.reborrow());
        Ok(self.0.key.seal(TAU, &nonce.0, associated_data, data))
    }

    /// **For `TAU > 0` this takes at most one segment**, `16 * TAU` bytes. A longer ciphertext is an
    /// error, and the buffer is unchanged.
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce,
        associated_data: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag,
    ) -> Result<()> {
        Self::check_detachable(buffer.len())?;
        let data = &mut Cursors::of(buffer.reborrow());
        let authentic = self.0.key.open(TAU, &nonce.0, associated_data, data, tag);
        release(authentic, buffer.into_out())
    }

    /// Takes any length. The buffer grows to [`Self::wire_len`], or is refused unchanged.
    #[inline]
    fn encrypt_in_place(
        &self,
        nonce: &Nonce,
        associated_data: &[u8],
        buffer: &mut dyn Buffer,
    ) -> Result<()> {
        let len = buffer.len();
        let data_len = Self::wire_len(len).ok_or(Error)? - 16;
        // The message moves up by the room for its tags, so that writing never overtakes reading.
        let lead = data_len - len;
        make_room(buffer, lead + 16)?;
        let (data, tag) = buffer.as_mut().split_at_mut(data_len);
        if lead > 0 {
            data.copy_within(..len, lead);
        }
        let data = &mut Cursors::within(data, lead..data_len, 0..data_len);
        tag.copy_from_slice(&self.0.key.seal(TAU, &nonce.0, associated_data, data));
        Ok(())
    }

    /// Takes any length. After an error the whole buffer is zeros, unless it is too short for a tag.
    #[inline]
    fn decrypt_in_place(
        &self,
        nonce: &Nonce,
        associated_data: &[u8],
        buffer: &mut dyn Buffer,
    ) -> Result<()> {
        let wire = buffer.as_mut();
        let len = Self::message_len(wire.len());
        let (data, tag) = wire.split_last_chunk_mut().ok_or(Error)?;
        let Some(len) = len else {
            return refuse(wire);
        };
        let data_len = data.len();
        let data = &mut Cursors::within(data, 0..data_len, 0..len);
        let authentic = self
            .0
            .key
            .open(TAU, &nonce.0, associated_data, data, (&*tag).into());
        release(authentic, wire)?;
        buffer.truncate(len);
        Ok(())
    }
}

bitlane_support::older::impl_aead!([const TAU: usize] Colm<TAU>, nonce: U8, tag: U16);
