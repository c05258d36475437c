//! Deoxys v1.43: two AEADs and the tweakable block cipher under them, in constant time on every
//! CPU. Deoxys-II is the CAESAR portfolio's first choice for defence in depth. The code is unaudited.
//!
//! | type | key | nonce | tag | a repeated nonce |
//! | --- | --- | --- | --- | --- |
//! | [`DeoxysII128`], [`DeoxysII256`] | 16, 32 | 15 | 16 | shows whether the message and associated data were repeated too |
//! | [`DeoxysI128`], [`DeoxysI256`] | 16, 32 | 8 | 16 | **breaks secrecy and authenticity** |
//!
//! Sizes are in bytes. Take Deoxys-II unless you can guarantee unique nonces and need twice the speed.
//! The feature `skinny` adds the experimental `DeoxysIISkinny`.
//!
//! ```
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! use bitlane_deoxys::aead::{Aead, Generate, KeyInit, Payload};
//! use bitlane_deoxys::{DeoxysII128, Key, Nonce};
//!
//! let cipher = DeoxysII128::new(&Key::<DeoxysII128>::generate());
//! let nonce = Nonce::generate();
//!
//! let sealed = cipher.encrypt(&nonce, Payload { msg: b"secret", aad: b"header" })?;
//! let opened = cipher.decrypt(&nonce, Payload { msg: &sealed, aad: b"header" })?;
//! assert_eq!(opened, b"secret");
//!
//! assert!(cipher.decrypt(&nonce, Payload { msg: &sealed, aad: b"forged" }).is_err());
//! # }
//! # Ok::<(), bitlane_deoxys::Error>(())
//! ```
//!
//! Without an allocator, work in place and keep the tag apart:
//!
//! ```
//! use bitlane_deoxys::{AeadInOut, DeoxysII128, KeyInit};
//!
//! let cipher = DeoxysII128::new(&[7; 16].into());
//! let nonce = [1; 15].into();
//!
//! let mut frame = *b"21.5 C";
//! let tag = cipher.encrypt_inout_detached(&nonce, b"", frame.as_mut_slice().into())?;
//!
//! frame[0] ^= 1;
//! let opened = cipher.decrypt_inout_detached(&nonce, b"", frame.as_mut_slice().into(), &tag);
//! assert!(opened.is_err());
//! assert_eq!(frame, [0; 6]);
//! # Ok::<(), bitlane_deoxys::Error>(())
//! ```
//!
//! # Wire format and errors
//!
//! The wire bytes are the ciphertext, as long as the message, and then the tag. They match the
//! designers' vectors of 2019 and the `deoxys` crate. They do not match SUPERCOP's `deoxys*v141`,
//! whose tweakey permutation runs the other way.
//!
//! A failed open returns [`Error`] and leaves zeros in the message's place. A buffer that has no
//! room for the tag, or is too short to hold one, is refused unchanged.
//!
//! # Security
//!
//! With unique nonces the designers claim 128 bits of confidentiality and integrity, for either key
//! size. With repeated nonces Deoxys-II keeps at least 64, and its bound worsens only linearly with
//! the repeats of one nonce. One key may seal up to 2^64 messages; no slice can exceed the limit of
//! 2^64 bytes for one. Do not assume that a ciphertext commits to its key.
//!
//! # Backends
//!
//! `KeyInit::new` takes the first [`Backend`] that the CPU has, of `Avx512`, `Vaes`, `AesNi`,
//! `Ssse3`, `ArmAes`, `Neon`, `Simd128` and `Portable`.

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

/// A nonce: `Nonce<U8>` for Deoxys-I and `Nonce<U15>` for Deoxys-II.
pub type Nonce<NonceSize> = aead::array::Array<u8, NonceSize>;

/// A tag: 16 bytes.
pub type Tag = aead::array::Array<u8, U16>;

/// Deoxys-I with a 128-bit key: one pass over the message.
///
/// **Never repeat a nonce under one key.** Its 8 bytes are too few to choose at random: count.
pub struct DeoxysI128(Secret<DeoxysI<BC_256>>);
impl_key_init!(DeoxysI128, key: U16);
impl_aead!(DeoxysI128, nonce: U8, tag: U16);

/// Deoxys-I with a 256-bit key: one pass over the message.
///
/// **Never repeat a nonce under one key.** Its 8 bytes are too few to choose at random: count.
pub struct DeoxysI256(Secret<DeoxysI<BC_384>>);
impl_key_init!(DeoxysI256, key: U32);
impl_aead!(DeoxysI256, nonce: U8, tag: U16);

/// Deoxys-II with a 128-bit key: two passes over the message. It survives a repeated nonce.
pub struct DeoxysII128(Secret<DeoxysII<BC_256>>);
impl_key_init!(DeoxysII128, key: U16);
impl_aead!(DeoxysII128, nonce: U15, tag: U16);

/// Deoxys-II with a 256-bit key: two passes over the message. It survives a repeated nonce.
pub struct DeoxysII256(Secret<DeoxysII<BC_384>>);
impl_key_init!(DeoxysII256, key: U32);
impl_aead!(DeoxysII256, nonce: U15, tag: U16);

/// **Experimental:** the mode of Deoxys-II over SKINNY-128-256, with a 128-bit key.
///
/// The designers of Deoxys never proposed this and claim nothing for it, and no other implementation
/// is known. It is for study: to protect data, take [`DeoxysII128`]. The mode's tweak is TK1 and the
/// key is TK2. Its backends are SKINNY's: `Avx512`, `Avx2`, `Ssse3`, `Neon`, `Simd128` and
/// `Portable`.
///
/// ```
/// use bitlane_deoxys::{AeadInOut, DeoxysIISkinny, KeyInit};
/// use hex_literal::hex;
///
/// let cipher = DeoxysIISkinny::new(&hex!("101112131415161718191a1b1c1d1e1f").into());
/// let nonce = hex!("202122232425262728292a2b2c2d2e").into();
///
/// let tag = cipher.encrypt_inout_detached(&nonce, b"", [].as_mut_slice().into())?;
/// assert_eq!(tag, hex!("db82f3f31388665080ea908faf08a3f8"));
/// # Ok::<(), bitlane_deoxys::Error>(())
/// ```
#[cfg(feature = "skinny")]
pub struct DeoxysIISkinny(Secret<scheme::OverSkinny>);
#[cfg(feature = "skinny")]
impl_key_init!(DeoxysIISkinny, key: U16);
#[cfg(feature = "skinny")]
impl_aead!(DeoxysIISkinny, nonce: U15, tag: U16);

/// The tweakable block cipher Deoxys-BC-256: a 128-bit key, tweak and block.
///
/// This is a building block for modes, and authenticates nothing. Do not share its key with an AEAD.
///
/// ```
/// use bitlane_deoxys::cipher::tweak::{TweakBlockCipherDecrypt, TweakBlockCipherEncrypt};
/// use bitlane_deoxys::{DeoxysBc256, KeyInit};
/// use hex_literal::hex;
///
/// let cipher = DeoxysBc256::new(&hex!("101112131415161718191a1b1c1d1e1f").into());
/// let tweak = hex!("303132333435363738393a3b3c3d3e3f").into();
/// let mut block = hex!("000102030405060708090a0b0c0d0e0f").into();
///
/// cipher.encrypt_block(&tweak, &mut block);
/// assert_eq!(block, hex!("ee0747a42014e46c084cf428276cd872"));
/// cipher.decrypt_block(&tweak, &mut block);
/// assert_eq!(block, hex!("000102030405060708090a0b0c0d0e0f"));
/// ```
pub struct DeoxysBc256(Secret<DeoxysKey<BC_256>>);
impl_key_init!(DeoxysBc256, key: U16);
impl_tweakable!(DeoxysBc256, block: U16, tweak: U16);

/// The tweakable block cipher Deoxys-BC-384: like [`DeoxysBc256`], with a 256-bit key.
pub struct DeoxysBc384(Secret<DeoxysKey<BC_384>>);
impl_key_init!(DeoxysBc384, key: U32);
impl_tweakable!(DeoxysBc384, block: U16, tweak: U16);
