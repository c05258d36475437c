//! OCB (RFC 7253) over AES and Camellia, in constant time. It is the AEAD that OpenPGP requires, and
//! costs little more than the bare cipher. The code is unaudited.
//!
//! **Never repeat a nonce under one key.** If you cannot rule that out, take Deoxys-II
//! (`bitlane::deoxys`).
//!
//! ```
//! # #[cfg(all(feature = "aes", feature = "alloc", feature = "getrandom"))] {
//! // Through the `bitlane` crate, this path is `bitlane::ocb`.
//! use bitlane_ocb::{Aes256Ocb, Key, KeyInit, Nonce, aead::Aead, aead::Generate};
//!
//! let cipher = Aes256Ocb::new(&Key::<Aes256Ocb>::generate());
//! let nonce = Nonce::generate();
//!
//! let wire = cipher.encrypt(&nonce, b"attack at dawn".as_slice())?;
//! assert_eq!(cipher.decrypt(&nonce, wire.as_slice())?, b"attack at dawn");
//! # }
//! # Ok::<(), bitlane_ocb::Error>(())
//! ```
//!
//! | type | key, in bytes | nonce | tag |
//! | --- | --- | --- | --- |
//! | [`Aes128Ocb`], [`Camellia128Ocb`] | 16 | 12 | 16 |
//! | [`Aes256Ocb`], [`Camellia256Ocb`] | 32 | 12 | 16 |
//! | [`Ocb`] | 16, 24 or 32 | 6 to 15 | 12 to 16 |
//!
//! The wire is the ciphertext and then the tag. The features `aes` and `camellia` bring in the two
//! ciphers.
//!
//! # Security and limits
//!
//! - A repeated nonce shows where the two messages have equal blocks, can reveal the XOR of their final
//!   partial blocks, and lets an attacker forge. With random nonces of 12 bytes, seal at most 2^32
//!   messages under a key. Take shorter nonces from a counter, never at random.
//! - Keep a key under 2^48 blocks, associated data included, and to one length of tag. Nothing here
//!   counts messages or blocks.
//! - A message and its associated data may each have up to 2^52 bytes. Anything longer is refused
//!   before a byte is written.
//! - A failed open leaves zeros in the message's place.
//! - A ciphertext does not commit to its key: one can be made that opens under two.
//!
//! # Backends
//!
//! [`KeyInit::new`] takes the [`Backend`] that the cipher would.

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

/// A nonce, usually of 12 bytes.
pub type Nonce<NonceSize = U12> = Array<u8, NonceSize>;

/// A tag, usually of 16 bytes.
pub type Tag<TagSize = U16> = Array<u8, TagSize>;

/// OCB over AES with a 128-bit key.
#[cfg(feature = "aes")]
pub type Aes128Ocb = Ocb<aes::Aes128>;

/// OCB over AES with a 256-bit key.
#[cfg(feature = "aes")]
pub type Aes256Ocb = Ocb<aes::Aes256>;

/// OCB over Camellia with a 128-bit key.
#[cfg(feature = "camellia")]
pub type Camellia128Ocb = Ocb<camellia::Camellia128>;

/// OCB over Camellia with a 256-bit key.
#[cfg(feature = "camellia")]
pub type Camellia256Ocb = Ocb<camellia::Camellia256>;

/// OCB over the cipher `C`, with nonces of `N` bytes and tags of `T`.
///
/// OpenPGP's nonces have 15 bytes:
///
/// ```
/// # #[cfg(feature = "camellia")] {
/// // Through the `bitlane` crate, this path is `bitlane::ocb`.
/// use bitlane_ocb::{KeyInit, Ocb, camellia::Camellia192, consts::U15};
/// let cipher = Ocb::<Camellia192, U15>::new(&[7; 24].into());
/// # }
/// ```
///
/// RFC 7253 also allows shorter nonces and tags, which are weaker. Here a nonce of under 6 bytes or a tag
/// of under 12 does not compile:
///
/// ```compile_fail,E0277
/// use bitlane_ocb::{Ocb, aes::Aes128, consts::U5};
/// fn seal(cipher: Ocb<Aes128, U5>) {}
/// ```
///
/// ```compile_fail,E0277
/// use bitlane_ocb::{Ocb, aes::Aes128, consts::{U11, U12}};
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
