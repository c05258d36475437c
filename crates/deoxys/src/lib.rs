//! Deoxys-II, an AEAD that survives a repeated nonce, and its relatives, in constant time. The code is
//! unaudited.
//!
//! Deoxys-II is the CAESAR portfolio's first choice for defence in depth. Use it unless you can
//! guarantee unique nonces and need Deoxys-I, which is twice as fast.
//!
//! | type | key | nonce | tag | a repeated nonce |
//! | --- | --- | --- | --- | --- |
//! | [`DeoxysII128`], [`DeoxysII256`] | 16, 32 | 15 | 16 | shows whether the message and associated data were repeated too |
//! | [`DeoxysI128`], [`DeoxysI256`] | 16, 32 | 8 | 16 | **breaks secrecy and authenticity** |
//!
//! Sizes are in bytes. [`DeoxysBc256`] and [`DeoxysBc384`] are the tweakable block ciphers under both
//! AEADs. The feature `skinny` adds the experimental `DeoxysIISkinny`.
//!
#![doc = example::aead!(DeoxysII128)]
//!
//! Without an allocator, work in place and keep the tag apart:
//!
//! ```
#![doc = example::import!("{AeadInOut, DeoxysII128, KeyInit}")]
//!
//! let cipher = DeoxysII128::new(&[7; 16].into()); // In real use, a random key.
//! let nonce = [1; 15].into(); // A new one for each message.
//!
//! let mut frame = *b"21.5 C";
//! let tag = cipher.encrypt_inout_detached(&nonce, b"header", frame.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"header", frame.as_mut_slice().into(), &tag)?;
//! assert_eq!(&frame, b"21.5 C");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Wire format and errors
//!
//! A sealed message is the ciphertext, which is as long as the message, and then the tag. This is
//! Deoxys v1.43, which matches the designers' vectors of 2019 and the `deoxys` crate. It does not match
//! SUPERCOP's `deoxys*v141`, whose tweakey permutation runs the other way.
//!
//! If a message is not authentic, decryption returns [`Error`] and leaves zeros in its place. A buffer
//! that has no room for the tag, or is too short to hold one, is refused unchanged.
//!
//! # Security
//!
//! - With unique nonces the designers claim 128 bits of confidentiality and integrity, for either key
//!   size. With repeated nonces Deoxys-II keeps at least 64, and its bound worsens only linearly with
//!   the repeats of one nonce.
//! - One key may seal up to 2^64 messages. The limit for one message, 2^64 bytes, is more than any slice
//!   can hold.
//! - Do not assume that a ciphertext commits to its key.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod backend;
mod batch;
mod bulk;
mod key;
mod mode;
mod scheme;
mod tweakey;

#[doc(no_inline)]
pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};
pub use cipher;

use bitlane_support::{impl_aead, impl_key_init, impl_tweakable, secret::Secret};
use consts::{U8, U15, U16, U32};
use key::DeoxysKey;
use scheme::{DeoxysI, DeoxysII};
use tweakey::{BC_256, BC_384};

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_deoxys"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::deoxys"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// A nonce: `Nonce<U8>` for Deoxys-I and `Nonce<U15>` for Deoxys-II.
pub type Nonce<NonceSize> = aead::array::Array<u8, NonceSize>;

/// A tag: 16 bytes.
pub type Tag = aead::array::Array<u8, U16>;

/// Deoxys-I-128, with a 16-byte key, an 8-byte nonce and a 16-byte tag.
///
/// **Never repeat a nonce under one key.** Eight bytes are too few to choose at random, so use a
/// counter. It makes one pass over the message.
///
#[doc = example::aead!(DeoxysI128, counter)]
pub struct DeoxysI128(Secret<DeoxysI<BC_256>>);
impl_key_init!(DeoxysI128, key: U16);
impl_aead!(DeoxysI128, nonce: U8, tag: U16);

/// Deoxys-I-256, with a 32-byte key, an 8-byte nonce and a 16-byte tag.
///
/// **Never repeat a nonce under one key.** Eight bytes are too few to choose at random, so use a
/// counter. It makes one pass over the message.
///
#[doc = example::aead!(DeoxysI256, counter)]
pub struct DeoxysI256(Secret<DeoxysI<BC_384>>);
impl_key_init!(DeoxysI256, key: U32);
impl_aead!(DeoxysI256, nonce: U8, tag: U16);

/// Deoxys-II-128, with a 16-byte key, a 15-byte nonce and a 16-byte tag.
///
/// Nonces may be random, and it survives a repeated one. It makes two passes over the message.
///
#[doc = example::aead!(DeoxysII128)]
pub struct DeoxysII128(Secret<DeoxysII<BC_256>>);
impl_key_init!(DeoxysII128, key: U16);
impl_aead!(DeoxysII128, nonce: U15, tag: U16);

/// Deoxys-II-256, with a 32-byte key, a 15-byte nonce and a 16-byte tag.
///
/// Nonces may be random, and it survives a repeated one. It makes two passes over the message.
///
#[doc = example::aead!(DeoxysII256)]
pub struct DeoxysII256(Secret<DeoxysII<BC_384>>);
impl_key_init!(DeoxysII256, key: U32);
impl_aead!(DeoxysII256, nonce: U15, tag: U16);

/// **Experimental:** Deoxys-II over SKINNY-128-256, with a 16-byte key, a 15-byte nonce and a
/// 16-byte tag. Needs the feature `skinny`.
///
/// The designers of Deoxys never proposed this and claim nothing for it, and no other
/// implementation is known. It is for study. To protect data, use [`DeoxysII128`]. The mode's tweak
/// is SKINNY's TK1, and the key is TK2.
///
#[doc = example::aead!(DeoxysIISkinny)]
#[cfg(feature = "skinny")]
pub struct DeoxysIISkinny(Secret<scheme::OverSkinny>);
#[cfg(feature = "skinny")]
impl_key_init!(DeoxysIISkinny, key: U16);
#[cfg(feature = "skinny")]
impl_aead!(DeoxysIISkinny, nonce: U15, tag: U16);

/// The tweakable block cipher Deoxys-BC-256, with a 16-byte key, a 16-byte tweak and 16-byte
/// blocks.
///
/// This is a building block for modes, and authenticates nothing. Do not share its key with an
/// AEAD.
///
#[doc = example::tweakable!(DeoxysBc256, key: 16)]
pub struct DeoxysBc256(Secret<DeoxysKey<BC_256>>);
impl_key_init!(DeoxysBc256, key: U16);
impl_tweakable!(DeoxysBc256, block: U16, tweak: U16);

/// The tweakable block cipher Deoxys-BC-384, with a 32-byte key, a 16-byte tweak and 16-byte
/// blocks.
///
/// This is a building block for modes, and authenticates nothing. Do not share its key with an
/// AEAD.
///
#[doc = example::tweakable!(DeoxysBc384, key: 32)]
pub struct DeoxysBc384(Secret<DeoxysKey<BC_384>>);
impl_key_init!(DeoxysBc384, key: U32);
impl_tweakable!(DeoxysBc384, block: U16, tweak: U16);
