//! `encrypt_in_place` and `decrypt_in_place`, for a wire that is one tag longer than its message.
//!
//! The trait's own methods lose the message in a full buffer, and with a leading tag leave plaintext
//! in freed or spare memory. These are inlined, so that the caller's buffer type resolves the
//! dynamic calls.

use crate::secret::wipe;
use aead::{AeadInOut, Buffer, Error, Nonce, Result, Tag, TagPosition};
use bitlane_simd::{Block, Block128, SMALL_CORE, guard::wipe_registers};

/// Turns the message in `buffer` into its wire, or fails and leaves it as it was.
///
/// A buffer that grows may move, and leave its old contents in freed memory. So it grows only once
/// it holds ciphertext, and if it has no room the message is decrypted again. `encrypt` does what
/// `encrypt_inout_detached` would.
#[inline(always)]
pub fn seal<A: AeadInOut>(
    cipher: &A,
    nonce: &Nonce<A>,
    ad: &[u8],
    buffer: &mut dyn Buffer,
    encrypt: impl FnOnce(&mut [u8], &mut Tag<A>) -> Result<()>,
) -> Result<()> {
    let message = buffer.as_mut();
    let len = message.len();
    let mut tag = Tag::<A>::default();
    encrypt(message, &mut tag)?;
    // Zeros now and the tag later: given the tag, this call would have to wait for the cipher.
    if buffer.extend_from_slice(&[0; 16][..tag.len()]).is_err() {
        buffer.truncate(len);
        return undo(cipher, nonce, ad, buffer.as_mut(), &mut tag);
    }
    match A::TAG_POSITION {
        TagPosition::Prefix => move_tag_to_front(buffer.as_mut(), &tag),
        TagPosition::Postfix => buffer.as_mut()[len..][..tag.len()].copy_from_slice(&tag),
    }
    Ok(())
}

/// Decrypts what was just sealed, and fails.
#[cold]
#[inline(never)]
fn undo<A: AeadInOut>(
    cipher: &A,
    nonce: &Nonce<A>,
    ad: &[u8],
    ciphertext: &mut [u8],
    tag: &mut Tag<A>,
) -> Result<()> {
    let undone = cipher.decrypt_inout_detached(nonce, ad, ciphertext.into(), tag);
    // The caller may use the nonce again, and two tags under one nonce can give a key away.
    wipe(tag);
    undone.and(Err(Error))
}

/// Turns a ciphertext and one spare block after it into `tag || ciphertext`.
#[inline(always)]
fn move_tag_to_front(wire: &mut [u8], tag: &[u8]) {
    if SMALL_CORE || wire.len() > 256 {
        wire.copy_within(..wire.len() - tag.len(), tag.len());
        return wire[..tag.len()].copy_from_slice(tag);
    }
    // The wide loads of `memmove` cannot be forwarded from the cipher's stores, and a short message
    // would wait for them.
    let mut carried = Block128::from_bytes(tag.try_into().expect("a leading tag is one block"));
    let (blocks, tail) = Block::slice_as_chunks_mut(wire);
    for block in blocks {
        carried = core::mem::replace(block, carried.into()).into();
    }
    if !tail.is_empty() {
        tail.copy_from_slice(&carried.to_bytes()[..tail.len()]);
    }
}

/// Turns the wire in `buffer` into its message, and leaves no plaintext past the new end.
#[inline(always)]
pub fn open<A: AeadInOut>(
    cipher: &A,
    nonce: &Nonce<A>,
    ad: &[u8],
    buffer: &mut dyn Buffer,
) -> Result<()> {
    let (wire, tag_len) = (buffer.as_mut(), size_of::<Tag<A>>());
    let len = wire.len().checked_sub(tag_len).ok_or(Error)?;
    let (tag, body) = match A::TAG_POSITION {
        TagPosition::Prefix => wire.split_at_mut(tag_len),
        TagPosition::Postfix => {
            let (body, tag) = wire.split_at_mut(len);
            (tag, body)
        }
    };
    let tag = Tag::<A>::slice_as_array(tag).ok_or(Error)?;
    cipher.decrypt_inout_detached(nonce, ad, body.into(), tag)?;
    if let TagPosition::Prefix = A::TAG_POSITION {
        wire.copy_within(tag_len.., 0);
        wipe(&mut wire[len..]);
        wipe_registers();
    }
    buffer.truncate(len);
    Ok(())
}
