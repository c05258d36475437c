//! The Camellia block cipher (RFC 3713) and its counter mode, in constant time. The code is unaudited.
//!
//! **A block cipher by itself does not protect data.** It shows which blocks are equal, and does not
//! detect tampering. To protect data, use an AEAD such as Deoxys-II (`bitlane-deoxys`).
//!
#![doc = example::block_cipher!(Camellia128, key: 16, block: 16)]
//!
//! Many blocks in one call are about ten times as fast as one at a time. Without AES instructions,
//! serial modes such as CBC encryption are slower than with the `camellia` crate, whose tables are not
//! constant-time.
//!
//! The three block cipher types have the same names and traits as those of that crate, and work in the
//! same modes. `docs/ecosystem.md` in the repository lists the differences. No attack on the full
//! cipher is known.
//!
//! # Counter mode
//!
//! [`Camellia128Ctr`], [`Camellia192Ctr`] and [`Camellia256Ctr`] give the same bytes as
//! `ctr::Ctr128BE`. They are faster, above all on short messages, whose last blocks the `ctr` crate
//! encrypts one at a time. The whole IV is a big-endian counter that wraps modulo 2^128. They do not
//! detect tampering, and **no counter value may repeat under one key.** One that `InnerIvInit` makes
//! from a keyed cipher runs on that cipher's [`Backend`].

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod backend;
mod bulk;
mod codebook;
mod definition;
mod key;
mod key_schedule;
mod xex;

#[cfg(feature = "cipher-04")]
pub use bitlane_support::cipher_04;
pub use bitlane_support::{Backend, BackendInit};
pub use cipher;

use bitlane_support::secret::Secret;
use bitlane_support::{
    counter_mode, impl_block_cipher, impl_clone, impl_key_init, impl_seam_cipher,
};
use cipher::consts::{U16, U24, U32};
use key::SizedKey;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_camellia"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::camellia"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// A Camellia block: 16 bytes.
pub type Block = cipher::Array<u8, U16>;

/// Camellia-128, with a 16-byte key and 16-byte blocks.
///
#[doc = example::block_cipher!(Camellia128, key: 16, block: 16)]
pub struct Camellia128(Secret<SizedKey<U16>>);
impl_key_init!(Camellia128, key: U16);
impl_block_cipher!(Camellia128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Camellia128, SizedKey<U16>);

/// Camellia-192, with a 24-byte key and 16-byte blocks.
///
#[doc = example::block_cipher!(Camellia192, key: 24, block: 16)]
pub struct Camellia192(Secret<SizedKey<U24>>);
impl_key_init!(Camellia192, key: U24);
impl_block_cipher!(Camellia192, block: U16, encrypt, decrypt);
impl_seam_cipher!(Camellia192, SizedKey<U24>);

/// Camellia-256, with a 32-byte key and 16-byte blocks.
///
#[doc = example::block_cipher!(Camellia256, key: 32, block: 16)]
pub struct Camellia256(Secret<SizedKey<U32>>);
impl_key_init!(Camellia256, key: U32);
impl_block_cipher!(Camellia256, block: U16, encrypt, decrypt);
impl_seam_cipher!(Camellia256, SizedKey<U32>);

counter_mode! {
    /// [`Camellia128`] in [counter mode](crate#counter-mode), with a 16-byte key and a 16-byte IV.
    ///
    #[doc = example::stream_cipher!(Camellia128Ctr, key: 16, iv: 16)]
    Camellia128Ctr: Camellia128
}
impl_clone!([] Camellia128Ctr);
counter_mode! {
    /// [`Camellia192`] in [counter mode](crate#counter-mode), with a 24-byte key and a 16-byte IV.
    ///
    #[doc = example::stream_cipher!(Camellia192Ctr, key: 24, iv: 16)]
    Camellia192Ctr: Camellia192
}
impl_clone!([] Camellia192Ctr);
counter_mode! {
    /// [`Camellia256`] in [counter mode](crate#counter-mode), with a 32-byte key and a 16-byte IV.
    ///
    #[doc = example::stream_cipher!(Camellia256Ctr, key: 32, iv: 16)]
    Camellia256Ctr: Camellia256
}
impl_clone!([] Camellia256Ctr);
