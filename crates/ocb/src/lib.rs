//! OCB (RFC 7253) over AES and Camellia, in constant time. The code is unaudited.
//!
//! OCB is the AEAD that OpenPGP requires, and costs little more than the block cipher alone.
//! **Never repeat a nonce under one key.** If you cannot rule that out, use Deoxys-II
//! (`bitlane-deoxys`).
//!
//! | type | key | nonce | tag | feature |
//! | --- | --- | --- | --- | --- |
//! | [`Aes128Ocb`], [`Aes256Ocb`] | 16, 32 | 12 | 16 | `aes` |
//! | [`Camellia128Ocb`], [`Camellia256Ocb`] | 16, 32 | 12 | 16 | `camellia` |
//! | [`Ocb`] | 16, 24 or 32 | 6 to 15 | 12 to 16 | either |
//!
//! Sizes are in bytes.
//!
#![cfg_attr(feature = "aes", doc = example::aead!(Aes256Ocb))]
//!
//! # Wire format and errors
//!
//! A sealed message is the ciphertext, which is as long as the message, and then the tag.
//!
//! If a message is not authentic, decryption returns [`Error`] and leaves zeros in its place. A buffer
//! that has no room for the tag, or is too short to hold one, is refused unchanged. So is a message or
//! associated data of more than 2^52 bytes.
//!
//! # Security
//!
//! - A repeated nonce shows where the two messages have equal blocks, can reveal the XOR of their final
//!   partial blocks, and lets an attacker forge.
//! - With random nonces of 12 bytes, seal at most 2^32 messages under one key. Take shorter nonces from
//!   a counter, never at random.
//! - Keep a key under 2^48 blocks, associated data included, and use it with one length of tag.
//!   The library does not count messages or blocks for you.
//! - A ciphertext does not commit to its key: one can be made that opens under two keys.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(any(feature = "aes", feature = "camellia")),
    allow(unused, reason = "there is no cipher")
)]

mod cipher;
mod fused;
mod key;
mod mode;

#[doc(no_inline)]
pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
#[cfg(feature = "aes")]
pub use bitlane_aes as aes;
#[cfg(feature = "camellia")]
pub use bitlane_camellia as camellia;
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};
pub use cipher::Cipher;
pub use mode::{A_MAX, P_MAX};

use aead::array::{Array, ArraySize};
use bitlane_support::{impl_aead, impl_key_init, secret::Secret};
use consts::{U6, U7, U8, U9, U10, U11, U12, U13, U14, U15, U16};
use key::OcbKey;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_ocb"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::ocb"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// A nonce, usually of 12 bytes.
pub type Nonce<NonceSize = U12> = Array<u8, NonceSize>;

/// A tag, usually of 16 bytes.
pub type Tag<TagSize = U16> = Array<u8, TagSize>;

/// AES-128-OCB, with a 16-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature `aes`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Aes128Ocb)]
#[cfg(feature = "aes")]
pub type Aes128Ocb = Ocb<aes::Aes128>;

/// AES-256-OCB, with a 32-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature `aes`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Aes256Ocb)]
#[cfg(feature = "aes")]
pub type Aes256Ocb = Ocb<aes::Aes256>;

/// Camellia-128-OCB, with a 16-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature
/// `camellia`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Camellia128Ocb)]
#[cfg(feature = "camellia")]
pub type Camellia128Ocb = Ocb<camellia::Camellia128>;

/// Camellia-256-OCB, with a 32-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature
/// `camellia`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Camellia256Ocb)]
#[cfg(feature = "camellia")]
pub type Camellia256Ocb = Ocb<camellia::Camellia256>;

/// OCB over the cipher `C`, with its key, a nonce of `N` bytes and a tag of `T` bytes.
///
/// OpenPGP's nonces have 15 bytes:
///
/// ```
/// # #[cfg(feature = "camellia")] {
#[doc = example::import!("{KeyInit, Ocb, camellia::Camellia192, consts::U15}")]
/// let cipher = Ocb::<Camellia192, U15>::new(&[7; 24].into());
/// # }
/// ```
///
/// RFC 7253 also allows shorter nonces and tags, which are weaker. Here a nonce of under 6 bytes or a tag
/// of under 12 does not compile:
///
/// ```compile_fail,E0277
#[doc = example::import!("{Ocb, aes::Aes128, consts::U5}")]
/// fn seal(cipher: Ocb<Aes128, U5>) {}
/// ```
///
/// ```compile_fail,E0277
#[doc = example::import!("{Ocb, aes::Aes128, consts::{U11, U12}}")]
/// fn seal(cipher: Ocb<Aes128, U12, U11>) {}
/// ```
pub struct Ocb<C: Cipher, N: NonceSize = U12, T: TagSize = U16>(Secret<OcbKey<C, N, T>>);

impl_key_init!([C: Cipher, N: NonceSize, T: TagSize] Ocb<C, N, T>, key: C::KeySize, name: |f| {
    f.write_str(C::OCB_NAME)
});
impl_aead!([C: Cipher, N: NonceSize, T: TagSize] Ocb<C, N, T>, nonce: N, tag: T);

/// The lengths that a nonce may have: 6 to 15 bytes. No other crate can implement this.
pub trait NonceSize: ArraySize + sealed::NonceSize {}

/// The lengths that a tag may have: 12 to 16 bytes. No other crate can implement this.
pub trait TagSize: ArraySize + sealed::TagSize {}

mod sealed {
    pub trait NonceSize {}
    pub trait TagSize {}
}

macro_rules! sizes {
    ($kind:ident: $($size:ty),+) => {$(
        impl sealed::$kind for $size {}
        impl $kind for $size {}
    )+};
}

sizes!(NonceSize: U6, U7, U8, U9, U10, U11, U12, U13, U14, U15);
sizes!(TagSize: U12, U13, U14, U15, U16);
