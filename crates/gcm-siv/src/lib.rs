//! AES-GCM-SIV (RFC 8452), the standard AEAD that survives a repeated nonce, in constant time. The code
//! is unaudited.
//!
//! [`Aes128GcmSiv`] has a 16-byte key and [`Aes256GcmSiv`] a 32-byte key. Both have a 12-byte nonce and
//! a 16-byte tag.
//!
#![doc = example::aead!(Aes256GcmSiv)]
//!
//! Each message gets keys of its own, so a short one takes longer than with GCM. Sealing reads the
//! message twice.
//!
//! # Wire format and errors
//!
//! A sealed message is the ciphertext, which is as long as the message, and then the tag.
//!
//! If a message is not authentic, decryption returns [`Error`] and leaves zeros in its place. A buffer
//! that has no room for the tag, or is too short to hold one, is refused unchanged. So is a message or
//! associated data of more than 2^36 bytes.
//!
//! # Security
//!
//! - A repeated nonce shows whether the two messages and their associated data are equal, and allows no
//!   forgery. Still give each message a new nonce, at random or from a counter: the more messages share
//!   one, the less a key may seal. Section 9 of RFC 8452 has the figures. The library does not count
//!   messages for you.
//! - A ciphertext does not commit to its key: one can be made that opens under two keys.
//!
//! POLYVAL multiplies secrets only on targets that promise a fixed time for it. Elsewhere it takes a
//! slower form. The section "Multipliers" of `docs/embedded.md` in the repository lists the targets.
//! **An AVR without `MUL` needs Rust 1.95 or later.**

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod cipher;
mod fused;
mod key;
mod mode;

#[doc(no_inline)]
pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
pub use bitlane_aes as aes;
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};
pub use cipher::Cipher;
pub use mode::{A_MAX, C_MAX, P_MAX};

use bitlane_support::{impl_aead, impl_key_init, init::build, secret::Secret};
use consts::{U12, U16};
use key::GcmSivKey;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_gcm_siv"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::gcm_siv"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// A nonce: 12 bytes.
pub type Nonce = aead::array::Array<u8, U12>;

/// A tag: 16 bytes.
pub type Tag = aead::array::Array<u8, U16>;

/// AES-128-GCM-SIV, with a 16-byte key, a 12-byte nonce and a 16-byte tag.
///
#[doc = example::aead!(Aes128GcmSiv)]
pub type Aes128GcmSiv = AesGcmSiv<aes::Aes128>;

/// AES-256-GCM-SIV, with a 32-byte key, a 12-byte nonce and a 16-byte tag.
///
#[doc = example::aead!(Aes256GcmSiv)]
pub type Aes256GcmSiv = AesGcmSiv<aes::Aes256>;

/// GCM-SIV over the cipher `C`, with its key, a 12-byte nonce and a 16-byte tag.
///
/// Its aliases [`Aes128GcmSiv`] and [`Aes256GcmSiv`] have examples.
pub struct AesGcmSiv<C: Cipher>(Secret<GcmSivKey<C>>);

impl_key_init!([C: Cipher] AesGcmSiv<C>, key: C::KeySize, name: |f| f.write_str(C::GCM_SIV_NAME));
impl_aead!([C: Cipher] AesGcmSiv<C>, nonce: U12, tag: U16);

/// Takes over the cipher's key schedule, and with it the cipher's backend.
///
/// ```
#[doc = example::import!("{AeadInOut, Aes128GcmSiv, KeyInit, aes::Aes128}")]
///
/// let tag = |siv: Aes128GcmSiv| siv.encrypt_inout_detached(&[1; 12].into(), b"ad", [].as_mut_slice().into());
/// let key = [7; 16].into();
/// assert_eq!(tag(Aes128::new(&key).into()), tag(Aes128GcmSiv::new(&key)));
/// ```
impl<C: Cipher> From<C> for AesGcmSiv<C> {
    #[inline(never)]
    fn from(cipher: C) -> Self {
        Self(build(cipher.hash_isa(), |key: &mut GcmSivKey<C>| {
            key.adopt(&cipher)
        }))
    }
}
