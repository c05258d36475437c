//! Galois/Counter Mode (NIST SP 800-38D) over AES and Camellia, in constant time. The code is unaudited.
//!
//! **Never repeat a nonce under one key.** If you cannot rule that out, use AES-GCM-SIV
//! (`bitlane-gcm-siv`) or Deoxys-II (`bitlane-deoxys`).
//!
//! | type | key | nonce | tag | feature |
//! | --- | --- | --- | --- | --- |
//! | [`Aes128Gcm`], [`Aes192Gcm`], [`Aes256Gcm`] | 16, 24, 32 | 12 | 16 | `aes` |
//! | [`Camellia128Gcm`], [`Camellia256Gcm`] | 16, 32 | 12 | 16 | `camellia` |
//! | [`Gcm`] | 16, 24 or 32 | 1 or more | 12 to 16 | either |
//!
//! Sizes are in bytes.
//!
#![cfg_attr(feature = "aes", doc = example::aead!(Aes256Gcm))]
//!
//! # Wire format and errors
//!
//! A sealed message is the ciphertext, which is as long as the message, and then the tag.
//!
//! If a message is not authentic, decryption returns [`Error`] and leaves zeros in its place. A buffer
//! that has no room for the tag, or is too short to hold one, is refused unchanged. So is a message of
//! more than 2^36 - 32 bytes, or one with associated data of 2^61 bytes or more.
//!
//! # Security
//!
//! - A repeated nonce reveals the XOR of the two messages, and lets an attacker forge under **every**
//!   nonce of that key.
//! - With random nonces, seal at most 2^32 messages under one key. The same limit holds for nonces of
//!   any length but 12 bytes, even if they come from a counter (SP 800-38D, section 8.3).
//! - After n blocks under one key, an attacker's advantage is about n^2 / 2^129. Keep a key under
//!   2^48 blocks, where that is 2^-33. The library does not count messages or blocks for you.
//! - A short tag is weaker than its length suggests, and more so for long messages.
//! - A ciphertext does not commit to its key: one can be made that opens under two keys.
//!
//! GHASH multiplies secrets only on targets that promise a fixed time for it. Elsewhere it takes a
//! slower form. The section "Multipliers" of `docs/embedded.md` in the repository lists the targets.
//! **An AVR without `MUL` needs Rust 1.95 or later.**

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(any(feature = "aes", feature = "camellia")),
    allow(unused, reason = "there is no cipher")
)]

mod cipher;
#[cfg(feature = "aes")]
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

use aead::array::{Array, ArraySize, typenum::NonZero};
use bitlane_support::{impl_aead, impl_key_init, init::build, secret::Secret};
use consts::{U12, U13, U14, U15, U16};
use key::GcmKey;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_gcm"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::gcm"););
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

/// [`Gcm`], under the name that the `aes-gcm` crate gives it. It takes only bitlane's ciphers.
pub type AesGcm<Aes, NonceSize, TagSize = U16> = Gcm<Aes, NonceSize, TagSize>;

/// AES-128-GCM, with a 16-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature `aes`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Aes128Gcm)]
#[cfg(feature = "aes")]
pub type Aes128Gcm = Gcm<aes::Aes128, U12>;

/// AES-192-GCM, with a 24-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature `aes`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Aes192Gcm)]
#[cfg(feature = "aes")]
pub type Aes192Gcm = Gcm<aes::Aes192, U12>;

/// AES-256-GCM, with a 32-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature `aes`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Aes256Gcm)]
#[cfg(feature = "aes")]
pub type Aes256Gcm = Gcm<aes::Aes256, U12>;

/// Camellia-128-GCM (RFC 6367), with a 16-byte key, a 12-byte nonce and a 16-byte tag. Needs the
/// feature `camellia`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Camellia128Gcm)]
#[cfg(feature = "camellia")]
pub type Camellia128Gcm = Gcm<camellia::Camellia128, U12>;

/// Camellia-256-GCM (RFC 6367), with a 32-byte key, a 12-byte nonce and a 16-byte tag. Needs the
/// feature `camellia`.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(Camellia256Gcm)]
#[cfg(feature = "camellia")]
pub type Camellia256Gcm = Gcm<camellia::Camellia256, U12>;

/// GCM over the cipher `C`, with its key, a nonce of `N` bytes and a tag of `T` bytes.
///
/// Use nonces of 12 bytes unless a protocol demands otherwise. Other lengths are hashed first, so
/// that even distinct nonces can collide.
///
/// ```
/// # #[cfg(feature = "aes")] {
#[doc = example::import!("{Gcm, KeyInit, aes::Aes128, consts::{U12, U16}}")]
///
/// // A 16-byte key, a 16-byte nonce and a 12-byte tag.
/// let cipher = Gcm::<Aes128, U16, U12>::new(&[7; 16].into());
/// # }
/// ```
///
/// A tag of under 12 bytes does not compile, and neither does an empty nonce:
///
/// ```compile_fail,E0277
#[doc = example::import!("{Gcm, aes::Aes128, consts::{U11, U16}}")]
/// fn seal(cipher: Gcm<Aes128, U16, U11>) {}
/// ```
///
/// ```compile_fail,E0277
#[doc = example::import!("{Gcm, aes::Aes128, consts::{U0, U12}}")]
/// fn seal(cipher: Gcm<Aes128, U0, U12>) {}
/// ```
pub struct Gcm<C: Cipher, N: ArraySize + NonZero, T: TagSize = U16>(Secret<GcmKey<C, N, T>>);

impl_key_init!([C: Cipher, N: ArraySize + NonZero, T: TagSize] Gcm<C, N, T>, key: C::KeySize, name: |f| {
    f.write_str(C::GCM_NAME)
});
impl_aead!([C: Cipher, N: ArraySize + NonZero, T: TagSize] Gcm<C, N, T>, nonce: N, tag: T);

/// Takes over the cipher's key schedule, and with it the cipher's backend.
///
/// ```
/// # #[cfg(feature = "aes")] {
#[doc = example::import!("{AeadInOut, Aes128Gcm, KeyInit, aes::Aes128}")]
///
/// let tag = |gcm: Aes128Gcm| gcm.encrypt_inout_detached(&[1; 12].into(), b"ad", [].as_mut_slice().into());
/// let key = [7; 16].into();
/// assert_eq!(tag(Aes128::new(&key).into()), tag(Aes128Gcm::new(&key)));
/// # }
/// ```
impl<C: Cipher, N: ArraySize + NonZero, T: TagSize> From<C> for Gcm<C, N, T> {
    #[inline(never)]
    fn from(cipher: C) -> Self {
        Self(build(cipher.hash_isa(), |key: &mut GcmKey<C, N, T>| {
            key.adopt(&cipher)
        }))
    }
}

/// The lengths that a tag may have: 12 to 16 bytes. No other crate can implement this.
pub trait TagSize: ArraySize + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! tag_sizes {
    ($($size:ty),+) => {$(
        impl sealed::Sealed for $size {}
        impl TagSize for $size {}
    )+};
}

tag_sizes!(U12, U13, U14, U15, U16);
