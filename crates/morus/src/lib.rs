//! MORUS (v2), an AEAD **whose claim of confidentiality is broken. Do not choose it for a new design.**
//!
//! This CAESAR finalist is here for existing formats, research and comparison. It runs in constant time.
//! The code is unaudited.
//!
//! | type | key | nonce | tag | block |
//! | --- | --- | --- | --- | --- |
//! | [`Morus640_128`] | 16 | 16 | 16 | 16 |
//! | [`Morus1280_128`], [`Morus1280_256`] | 16, 32 | 16 | 16 | 32 |
//!
//! Sizes are in bytes. Starting and finishing a message costs as much as 26 blocks of it.
//!
#![doc = example::aead!(Morus1280_128)]
//!
//! # Wire format and errors
//!
//! A sealed message is the ciphertext, which is as long as the message, and then the tag. Version 1
//! of MORUS has other tags.
//!
//! If a message is not authentic, decryption returns [`Error`] and leaves zeros in its place. A buffer
//! that has no room for the tag, or is too short to hold one, is refused unchanged. So is a message or
//! associated data of 2^61 bytes or more.
//!
//! # Security
//!
//! In every variant, a certain XOR of keystream bits is biased, whatever the key and the nonce. Shi,
//! Sun, Sasaki, Li and Hu (CRYPTO 2019) found a correlation of 2^-38, after Ashur and others
//! (ASIACRYPT 2018) had found 2^-73. About 2^76 samples thus tell ciphertext from random, and leak a
//! few bits of a plaintext that is encrypted again and again. Neither changing keys nor the 256-bit
//! key helps. That much data is far beyond real traffic, and these attacks recover no key and forge
//! no tag; but by this measure MORUS has 76 bits of confidentiality, not 128 or 256.
//!
//! **A repeated nonce is fatal**: it opens the way to recovering the state, and so to forgery. With
//! unique nonces the designers claim 128 bits of integrity. [`Morus1280_128`] under a key equals
//! [`Morus1280_256`] under that key written twice.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod key;
mod mode;
mod rows;

#[doc(no_inline)]
pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};

use aead::array::Array;
use bitlane_support::{impl_aead, impl_key_init, secret::Secret};
use consts::{U16, U32};
use key::MorusKey;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_morus"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::morus"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// A nonce: 16 bytes.
pub type Nonce = Array<u8, U16>;

/// A tag: 16 bytes.
pub type Tag = Array<u8, U16>;

/// MORUS-640-128, with a 16-byte key, a 16-byte nonce and a 16-byte tag.
///
/// It has a [published weakness](crate#security). **Never repeat a nonce under one key.**
///
#[doc = example::aead!(Morus640_128)]
pub struct Morus640_128(Secret<MorusKey<640, U16>>);
impl_key_init!(Morus640_128, key: U16);
impl_aead!(Morus640_128, nonce: U16, tag: U16);

/// MORUS-1280-128, with a 16-byte key, a 16-byte nonce and a 16-byte tag.
///
/// It has a [published weakness](crate#security). **Never repeat a nonce under one key.**
///
#[doc = example::aead!(Morus1280_128)]
pub struct Morus1280_128(Secret<MorusKey<1280, U16>>);
impl_key_init!(Morus1280_128, key: U16);
impl_aead!(Morus1280_128, nonce: U16, tag: U16);

/// MORUS-1280-256, with a 32-byte key, a 16-byte nonce and a 16-byte tag.
///
/// It has a [published weakness](crate#security), against which the longer key does not help.
/// **Never repeat a nonce under one key.**
///
#[doc = example::aead!(Morus1280_256)]
pub struct Morus1280_256(Secret<MorusKey<1280, U32>>);
impl_key_init!(Morus1280_256, key: U32);
impl_aead!(Morus1280_256, nonce: U16, tag: U16);
