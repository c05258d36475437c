//! The AES block cipher (FIPS 197) and its counter mode, in constant time. The code is unaudited.
//!
//! **A block cipher by itself does not protect data.** It shows which blocks are equal, and does not
//! detect tampering. To protect data, use an AEAD such as Deoxys-II (`bitlane-deoxys`).
//!
#![doc = example::block_cipher!(Aes128, key: 16, block: 16)]
//!
//! Blocks are processed in parallel, so pass many in one call. The nine block cipher types have the
//! same names, traits and conversions as those of the `aes` crate, and work in the same modes.
//!
//! # Counter mode
//!
//! [`Aes128Ctr`], [`Aes192Ctr`] and [`Aes256Ctr`] give the same bytes as `ctr::Ctr128BE`, in less time.
//! The whole IV is a big-endian counter that wraps modulo 2^128. They do not detect tampering, and
//! **no counter value may repeat under one key.** One that `InnerIvInit` makes from a keyed cipher
//! runs on that cipher's [`Backend`].
//!
//! ```
#![doc = example::import!("Aes128Ctr")]
#![doc = example::import!("cipher::{KeyIvInit, StreamCipher}")]
//!
//! // The first block of the example in NIST SP 800-38A.
//! let key = 0x2b7e151628aed2a6abf7158809cf4f3c_u128.to_be_bytes();
//! let iv = 0xf0f1f2f3f4f5f6f7f8f9fafbfcfdfeff_u128.to_be_bytes();
//! let mut text = 0x6bc1bee22e409f96e93d7e117393172a_u128.to_be_bytes();
//!
//! Aes128Ctr::new(&key.into(), &iv.into()).apply_keystream(&mut text);
//! assert_eq!(text, 0x874d6191b620e3261bef6864990db6ce_u128.to_be_bytes());
//! ```
//!
//! # Constant time
//!
//! No branch or memory address depends on a secret, with one exception. On AVR, which has no cache
//! and whose loads take a fixed time, the S-box is a table in flash. There the check is that
//! different secrets take equal numbers of cycles.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod backend;
mod bulk;
mod key;
mod key_schedule;
#[cfg(bitlane_twins)]
#[doc(hidden)]
pub mod twins;
mod xex;

#[cfg(feature = "cipher-04")]
pub use bitlane_support::cipher_04;
pub use bitlane_support::{Backend, BackendInit};
pub use cipher;

use bitlane_simd::Selection;
use bitlane_support::{aes::instructions::has_instructions, secret::Secret};
use bitlane_support::{counter_mode, impl_block_cipher, impl_key_init, impl_seam_cipher};
use cipher::consts::{U16, U24, U32};
use key::AesKey;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_aes"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::aes"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// An AES block: 16 bytes.
pub type Block = cipher::Array<u8, U16>;

/// AES-128, with a 16-byte key and 16-byte blocks.
///
#[doc = example::block_cipher!(Aes128, key: 16, block: 16)]
pub struct Aes128(Secret<AesKey<11, true>>);
impl_key_init!(Aes128, key: U16);
impl_block_cipher!(Aes128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes128, AesKey<11, true>);

/// [`Aes128`] for encryption only, with a 16-byte key. It is quicker to set up.
pub struct Aes128Enc(Secret<AesKey<11, false>>);
impl_key_init!(Aes128Enc, key: U16);
impl_block_cipher!(Aes128Enc, block: U16, encrypt);
impl_seam_cipher!(Aes128Enc, AesKey<11, false>);

/// [`Aes128`] for decryption only, with a 16-byte key.
pub struct Aes128Dec(Secret<AesKey<11, true>>);
impl_key_init!(Aes128Dec, key: U16);
impl_block_cipher!(Aes128Dec, block: U16, decrypt);

/// AES-192, with a 24-byte key and 16-byte blocks.
///
#[doc = example::block_cipher!(Aes192, key: 24, block: 16)]
pub struct Aes192(Secret<AesKey<13, true>>);
impl_key_init!(Aes192, key: U24);
impl_block_cipher!(Aes192, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes192, AesKey<13, true>);

/// [`Aes192`] for encryption only, with a 24-byte key. It is quicker to set up.
pub struct Aes192Enc(Secret<AesKey<13, false>>);
impl_key_init!(Aes192Enc, key: U24);
impl_block_cipher!(Aes192Enc, block: U16, encrypt);
impl_seam_cipher!(Aes192Enc, AesKey<13, false>);

/// [`Aes192`] for decryption only, with a 24-byte key.
pub struct Aes192Dec(Secret<AesKey<13, true>>);
impl_key_init!(Aes192Dec, key: U24);
impl_block_cipher!(Aes192Dec, block: U16, decrypt);

/// AES-256, with a 32-byte key and 16-byte blocks.
///
#[doc = example::block_cipher!(Aes256, key: 32, block: 16)]
pub struct Aes256(Secret<AesKey<15, true>>);
impl_key_init!(Aes256, key: U32);
impl_block_cipher!(Aes256, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes256, AesKey<15, true>);

/// [`Aes256`] for encryption only, with a 32-byte key. It is quicker to set up.
pub struct Aes256Enc(Secret<AesKey<15, false>>);
impl_key_init!(Aes256Enc, key: U32);
impl_block_cipher!(Aes256Enc, block: U16, encrypt);
impl_seam_cipher!(Aes256Enc, AesKey<15, false>);

/// [`Aes256`] for decryption only, with a 32-byte key.
pub struct Aes256Dec(Secret<AesKey<15, true>>);
impl_key_init!(Aes256Dec, key: U32);
impl_block_cipher!(Aes256Dec, block: U16, decrypt);

/// Lets a key that only encrypts become one that decrypts, on the same backend.
macro_rules! impl_from_enc {
    ($enc:ident => $($name:ident),+) => {$(
        impl From<&$enc> for $name {
            #[inline(never)]
            fn from(cipher: &$enc) -> Self {
                Self(cipher.0.to_invertible())
            }
        }

        impl From<$enc> for $name {
            #[inline]
            fn from(cipher: $enc) -> Self {
                Self::from(&cipher)
            }
        }
    )+};
}

impl_from_enc!(Aes128Enc => Aes128, Aes128Dec);
impl_from_enc!(Aes192Enc => Aes192, Aes192Dec);
impl_from_enc!(Aes256Enc => Aes256, Aes256Dec);

counter_mode! {
    /// [`Aes128`] in [counter mode](crate#counter-mode), with a 16-byte key and a 16-byte IV.
    ///
    #[doc = example::stream_cipher!(Aes128Ctr, key: 16, iv: 16)]
    Aes128Ctr: Aes128Enc
}
counter_mode! {
    /// [`Aes192`] in [counter mode](crate#counter-mode), with a 24-byte key and a 16-byte IV.
    ///
    #[doc = example::stream_cipher!(Aes192Ctr, key: 24, iv: 16)]
    Aes192Ctr: Aes192Enc
}
counter_mode! {
    /// [`Aes256`] in [counter mode](crate#counter-mode), with a 32-byte key and a 16-byte IV.
    ///
    #[doc = example::stream_cipher!(Aes256Ctr, key: 32, iv: 16)]
    Aes256Ctr: Aes256Enc
}

/// Whether [`KeyInit::new`](cipher::KeyInit::new) finds AES instructions on this CPU.
pub fn hardware_accelerated() -> bool {
    has_instructions(Selection::detect_fastest())
}
