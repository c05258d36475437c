//! MORUS (v2). **Its confidentiality claim is broken: do not choose it for a new design.**
//!
//! In every variant, a certain XOR of keystream bits is biased, whatever the key and the nonce. Shi,
//! Sun, Sasaki, Li and Hu (CRYPTO 2019) found a correlation of 2^-38, after Ashur and others
//! (ASIACRYPT 2018) had found 2^-73. About 2^76 samples thus tell ciphertext from random, and leak a
//! few bits of a plaintext that is encrypted again and again. Neither changing keys nor the 256-bit
//! key helps. That much data is far beyond real traffic, and these attacks recover no key and forge
//! no tag; but by this measure MORUS has 76 bits of confidentiality, not 128 or 256.
//!
//! This CAESAR finalist is here for existing formats, research and comparison. The code is unaudited.
//!
//! | type | key | nonce | tag | block |
//! | --- | --- | --- | --- | --- |
//! | [`Morus640_128`] | 16 | 16 | 16 | 16 |
//! | [`Morus1280_128`], [`Morus1280_256`] | 16, 32 | 16 | 16 | 32 |
//!
//! Sizes are in bytes.
//!
//! ```
//! use bitlane_morus::{AeadInOut, KeyInit, Morus1280_128};
//!
//! let cipher = Morus1280_128::new(&[7; 16].into());
//! let nonce = [1; 16].into(); // Never the same twice under one key.
//!
//! let mut frame = *b"21.5 C";
//! let tag = cipher.encrypt_inout_detached(&nonce, b"header", frame.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"header", frame.as_mut_slice().into(), &tag)?;
//! assert_eq!(&frame, b"21.5 C");
//! # Ok::<(), bitlane_morus::Error>(())
//! ```
//!
//! # Wire format and errors
//!
//! The wire bytes are the ciphertext, as long as the message, and then the tag. Version 1 of MORUS
//! has other tags.
//!
//! A failed open returns [`Error`] and leaves zeros in the message's place. A message or associated
//! data of 2^61 bytes or more is refused unchanged, and so is a buffer that has no room for the tag
//! or is too short to hold one.
//!
//! # Security
//!
//! Besides the weakness above, **a repeated nonce is fatal**: it opens the way to recovering the
//! state, and so to forgery. With unique nonces the designers claim 128 bits of integrity.
//! [`Morus1280_128`] under a key is [`Morus1280_256`] under that key written twice.
//!
//! # Backends
//!
//! `KeyInit::new` takes the first [`Backend`] that the CPU has, of `Avx512`, `Avx2`, `Ssse3`,
//! `ArmSha3`, `Neon`, `Simd128` and `Portable`. `Neon` includes 32-bit Arm, under Linux and Android. All
//! run in constant time. Setting up and finishing a message costs as much as 26 blocks of it.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod key;
mod mode;
mod rows;

pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};

use aead::array::Array;
use bitlane_support::{impl_aead, impl_key_init, secret::Secret};
use consts::{U16, U32};
use key::MorusKey;

/// A nonce: 16 bytes.
pub type Nonce = Array<u8, U16>;

/// A tag: 16 bytes.
pub type Tag = Array<u8, U16>;

/// MORUS-640-128, on 32-bit words. It has a [published weakness](crate).
///
/// **Never repeat a nonce under one key.**
pub struct Morus640_128(Secret<MorusKey<640, U16>>);
impl_key_init!(Morus640_128, key: U16);
impl_aead!(Morus640_128, nonce: U16, tag: U16);

/// MORUS-1280-128, on 64-bit words. It has a [published weakness](crate).
///
/// **Never repeat a nonce under one key.**
pub struct Morus1280_128(Secret<MorusKey<1280, U16>>);
impl_key_init!(Morus1280_128, key: U16);
impl_aead!(Morus1280_128, nonce: U16, tag: U16);

/// MORUS-1280-256. The longer key does not help against the [published weakness](crate).
///
/// **Never repeat a nonce under one key.**
pub struct Morus1280_256(Secret<MorusKey<1280, U32>>);
impl_key_init!(Morus1280_256, key: U32);
impl_aead!(Morus1280_256, nonce: U16, tag: U16);
