//! An AEAD that is chosen at run time. Unlike the rest of this crate, [`DynAead`] is public for good:
//! the AEAD crates and the facade re-export it.

use aead::{AeadInOut, Error, Nonce, Result, Tag, TagPosition, inout::InOutBuf};
use core::fmt::Debug;

/// Any of bitlane's AEADs under one key, as a trait object: `&dyn DynAead` or `Box<dyn DynAead>`.
///
/// It works from slice to slice, and allocates nothing. A *wire* is all that `Aead::encrypt` returns,
/// with each tag where the algorithm puts it. Lengths are in bytes.
///
/// The rules for nonces still differ from one algorithm to the next. In particular, a nonce of 8
/// bytes is too short to choose at random.
pub trait DynAead: Debug + Send + Sync {
    /// The length of the key.
    fn key_len(&self) -> usize;

    /// The length of a nonce. It is zero for an algorithm that takes none.
    fn nonce_len(&self) -> usize;

    /// The length of a message's wire. `None` if the algorithm takes no message so long, or if
    /// `usize` overflows.
    fn wire_len(&self, message_len: usize) -> Option<usize>;

    /// The inverse of [`Self::wire_len`]. `None` if no message has a wire of this length.
    fn message_len(&self, wire_len: usize) -> Option<usize>;

    /// Seals `message` into the start of `wire`, and returns the number of bytes written.
    ///
    /// # Errors
    ///
    /// If the nonce has the wrong length, an input is too long, or `wire` is shorter than
    /// [`Self::wire_len`] says. `wire` is then unchanged.
    fn seal_into(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        message: &[u8],
        wire: &mut [u8],
    ) -> Result<usize>;

    /// Opens `wire` into the start of `message`, and returns the number of bytes written.
    ///
    /// # Errors
    ///
    /// - The nonce has the wrong length, an input is too long, or `message` is shorter than
    ///   [`Self::message_len`] says. `message` is then unchanged.
    /// - `wire` is not authentic. The bytes that the message would have filled are then zeros. If no
    ///   message has a wire of this length, those are as many as `wire` has without one tag.
    fn open_into(
        &self,
        nonce: &[u8],
        associated_data: &[u8],
        wire: &[u8],
        message: &mut [u8],
    ) -> Result<usize>;
}

/// [`DynAead::seal_into`], for a wire that is one tag longer than its message.
#[inline(always)]
pub fn seal_into<A: AeadInOut>(
    cipher: &A,
    nonce: &Nonce<A>,
    ad: &[u8],
    message: &[u8],
    wire: &mut [u8],
) -> Result<usize> {
    let (len, tag_len) = (message.len(), size_of::<Tag<A>>());
    let wire = wire.get_mut(..len + tag_len).ok_or(Error)?;
    let (tag, body) = match A::TAG_POSITION {
        TagPosition::Prefix => wire.split_at_mut(tag_len),
        TagPosition::Postfix => {
            let (body, tag) = wire.split_at_mut(len);
            (tag, body)
        }
    };
    let buffer = InOutBuf::new(message, body).or(Err(Error))?;
    tag.copy_from_slice(&cipher.encrypt_inout_detached(nonce, ad, buffer)?);
    Ok(len + tag_len)
}

/// [`DynAead::open_into`], for a wire that is one tag longer than its message.
#[inline(always)]
pub fn open_into<A: AeadInOut>(
    cipher: &A,
    nonce: &Nonce<A>,
    ad: &[u8],
    wire: &[u8],
    message: &mut [u8],
) -> Result<usize> {
    let tag_len = size_of::<Tag<A>>();
    let len = wire.len().checked_sub(tag_len).ok_or(Error)?;
    let (tag, body) = match A::TAG_POSITION {
        TagPosition::Prefix => (&wire[..tag_len], &wire[tag_len..]),
        TagPosition::Postfix => (&wire[len..], &wire[..len]),
    };
    let tag = Tag::<A>::slice_as_array(tag).ok_or(Error)?;
    let message = message.get_mut(..len).ok_or(Error)?;
    let buffer = InOutBuf::new(body, message).or(Err(Error))?;
    cipher.decrypt_inout_detached(nonce, ad, buffer, tag)?;
    Ok(len)
}

/// Implements [`DynAead`], given `wire_len` and `message_len` as functions of the cipher and a length,
/// and functions like [`seal_into`] and [`open_into`]. Without those, the type is a newtype over a
/// [`SealCore`](crate::authenticated::SealCore).
#[macro_export]
macro_rules! impl_dyn_aead {
    ([$($generics:tt)*] $type:ty) => {
        $crate::impl_dyn_aead! {
            [$($generics)*] $type,
            wire_len: |cipher: &Self, message_len: usize| {
                $crate::authenticated::SealCore::admit(&*cipher.0, 0, message_len).ok()?;
                message_len.checked_add(size_of::<$crate::aead::Tag<Self>>())
            },
            message_len: |cipher: &Self, wire_len: usize| {
                let len = wire_len.checked_sub(size_of::<$crate::aead::Tag<Self>>())?;
                $crate::authenticated::SealCore::admit(&*cipher.0, 0, len).ok()?;
                Some(len)
            },
            seal_into: $crate::dynamic::seal_into,
            open_into: $crate::dynamic::open_into
        }
    };
    (
        [$($generics:tt)*] $type:ty,
        wire_len: $wire_len:expr,
        message_len: $message_len:expr,
        seal_into: $seal_into:expr,
        open_into: $open_into:expr
    ) => {
        const _: () = {
            use $crate::aead::{Error, Key, Nonce, Result};

            // These are inlined so that only a program that uses them compiles them.
            impl<$($generics)*> $crate::dynamic::DynAead for $type
            where
                Self: Send + Sync,
            {
                #[inline]
                fn key_len(&self) -> usize {
                    size_of::<Key<Self>>()
                }

                #[inline]
                fn nonce_len(&self) -> usize {
                    size_of::<Nonce<Self>>()
                }

                #[inline]
                fn wire_len(&self, message_len: usize) -> Option<usize> {
                    ($wire_len)(self, message_len)
                }

                #[inline]
                fn message_len(&self, wire_len: usize) -> Option<usize> {
                    ($message_len)(self, wire_len)
                }

                #[inline]
                fn seal_into(&self, nonce: &[u8], ad: &[u8], message: &[u8], wire: &mut [u8]) -> Result<usize> {
                    let nonce = Nonce::<Self>::slice_as_array(nonce).ok_or(Error)?;
                    $seal_into(self, nonce, ad, message, wire)
                }

                #[inline]
                fn open_into(&self, nonce: &[u8], ad: &[u8], wire: &[u8], message: &mut [u8]) -> Result<usize> {
                    let nonce = Nonce::<Self>::slice_as_array(nonce).ok_or(Error)?;
                    $open_into(self, nonce, ad, wire, message)
                }
            }
        };
    };
}
