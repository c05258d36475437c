//! The SKINNY family of tweakable block ciphers, in constant time. The code is unaudited.
//!
//! **A block cipher by itself does not protect data.** It shows which blocks are equal, and does not
//! detect tampering. To protect data, use an AEAD such as Deoxys-II (`bitlane-deoxys`).
//!
//! | type | block | key | tweak | rounds |
//! | --- | --- | --- | --- | --- |
//! | [`Skinny64_64`], [`Skinny64_128`], [`Skinny64_192`] | 8 | 8, 16, 24 | | 32, 36, 40 |
//! | [`Skinny128_128`], [`Skinny128_256`], [`Skinny128_384`] | 16 | 16, 32, 48 | | 40, 48, 56 |
//! | [`Skinny128_384Plus`] | 16 | 48 | | 40 |
//! | [`TweakSkinny128_256`], [`TweakSkinny128_384`] | 16 | 16, 32 | 16 | 48, 56 |
//!
//! Sizes are in bytes. A key of any other length is an error, and is never padded.
//!
#![doc = example::block_cipher!(Skinny128_128, key: 16, block: 16)]
//!
//! A whole batch of blocks costs only as much as a handful of single blocks, so pass many in one call.
//! An expanded key takes 16 bytes for each round, and 16 more.
//!
//! # Tweaks
//!
//! The tweakable types implement the traits of [`cipher::tweak`], and [`TweakBlocks`] for many
//! blocks at once. Their tweakey is the tweak followed by the key, as in Romulus and SKINNY-AEAD.
//!
//! The designers suggest a further round constant to mark tweaked use. The tweak functions of the
//! C library skinny-c add it and this crate does not, so **their outputs differ**. Without that
//! constant, a tweakable type equals the plain cipher whose key is the tweak and the key together.
//! So use each key with one type only.
//!
//! # Security
//!
//! - SKINNY is by Beierle et al. (CRYPTO 2016). No attack on a full variant is known. With one, two
//!   and three tweakey words, published attacks reach 18, 20 and 22 rounds under one tweakey (ePrint
//!   2016/1115), and 19, 23 and 27 under related ones (Liu, Ghosh and Song, 2017). Later work adds a
//!   few rounds. This is not a current survey.
//! - **The 64-bit key of [`Skinny64_64`] can be found by brute force.** It is for interoperability only.
//! - With 64-bit blocks, common modes fail as the data under one key nears 2<sup>32</sup> blocks.
//!   **Give such a key at most 2<sup>20</sup> blocks (8 MiB).** The library does not count them for you.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod backend;
mod bulk;
mod cells;
mod key;
mod sub_cells;
mod tweak_blocks;
mod tweakey;

#[cfg(feature = "cipher-04")]
pub use bitlane_support::cipher_04;
pub use bitlane_support::{Backend, BackendInit};
pub use cipher;
pub use tweak_blocks::TweakBlocks;

use bitlane_support::{
    impl_block_cipher, impl_key_init, impl_seam_cipher, impl_tweakable, secret::Secret,
};
use cipher::consts::{U8, U16, U24, U32, U48};
use key::SkinnyKey;
use tweak_blocks::impl_tweak_blocks;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_skinny"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::skinny"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// SKINNY-64-64, with an 8-byte key and 8-byte blocks.
///
/// It is for interoperability only: **its key can be found by brute force**.
///
#[doc = example::block_cipher!(Skinny64_64, key: 8, block: 8)]
pub struct Skinny64_64(Secret<SkinnyKey<U8, U8, 32>>);
impl_key_init!(Skinny64_64, key: U8);
impl_block_cipher!(Skinny64_64, block: U8, encrypt, decrypt);

/// SKINNY-64-128, with a 16-byte key and 8-byte blocks.
///
/// Use one key for [at most 8 MiB](crate#security).
///
#[doc = example::block_cipher!(Skinny64_128, key: 16, block: 8)]
pub struct Skinny64_128(Secret<SkinnyKey<U8, U16, 36>>);
impl_key_init!(Skinny64_128, key: U16);
impl_block_cipher!(Skinny64_128, block: U8, encrypt, decrypt);

/// SKINNY-64-192, with a 24-byte key and 8-byte blocks.
///
/// Use one key for [at most 8 MiB](crate#security).
///
#[doc = example::block_cipher!(Skinny64_192, key: 24, block: 8)]
pub struct Skinny64_192(Secret<SkinnyKey<U8, U24, 40>>);
impl_key_init!(Skinny64_192, key: U24);
impl_block_cipher!(Skinny64_192, block: U8, encrypt, decrypt);

/// SKINNY-128-128, with a 16-byte key and 16-byte blocks.
///
#[doc = example::block_cipher!(Skinny128_128, key: 16, block: 16)]
pub struct Skinny128_128(Secret<SkinnyKey<U16, U16, 40>>);
impl_key_init!(Skinny128_128, key: U16);
impl_block_cipher!(Skinny128_128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Skinny128_128, SkinnyKey<U16, U16, 40>);

/// SKINNY-128-256, with a 32-byte key and 16-byte blocks.
///
/// The key is the whole tweakey.
///
#[doc = example::block_cipher!(Skinny128_256, key: 32, block: 16)]
pub struct Skinny128_256(Secret<SkinnyKey<U16, U32, 48>>);
impl_key_init!(Skinny128_256, key: U32);
impl_block_cipher!(Skinny128_256, block: U16, encrypt, decrypt);
impl_seam_cipher!(Skinny128_256, SkinnyKey<U16, U32, 48>);

/// SKINNY-128-384, with a 48-byte key and 16-byte blocks.
///
/// The key is the whole tweakey.
///
#[doc = example::block_cipher!(Skinny128_384, key: 48, block: 16)]
pub struct Skinny128_384(Secret<SkinnyKey<U16, U48, 56>>);
impl_key_init!(Skinny128_384, key: U48);
impl_block_cipher!(Skinny128_384, block: U16, encrypt, decrypt);
impl_seam_cipher!(Skinny128_384, SkinnyKey<U16, U48, 56>);

/// SKINNY-128-384+, with a 48-byte key and 16-byte blocks.
///
/// This is the cipher in Romulus: [`Skinny128_384`], stopped after 40 rounds.
///
#[doc = example::block_cipher!(Skinny128_384Plus, key: 48, block: 16)]
pub struct Skinny128_384Plus(Secret<SkinnyKey<U16, U48, 40>>);
impl_key_init!(Skinny128_384Plus, key: U48);
impl_block_cipher!(Skinny128_384Plus, block: U16, encrypt, decrypt);
impl_seam_cipher!(Skinny128_384Plus, SkinnyKey<U16, U48, 40>);

/// SKINNY-128-256, with a 16-byte key, a 16-byte [tweak](crate#tweaks) and 16-byte blocks.
///
#[doc = example::tweakable!(TweakSkinny128_256, key: 16)]
pub struct TweakSkinny128_256(Secret<bulk::TweakKey256>);
impl_key_init!(TweakSkinny128_256, key: U16);
impl_tweakable!(TweakSkinny128_256, block: U16, tweak: U16);
impl_tweak_blocks!(TweakSkinny128_256);
impl_seam_cipher!(TweakSkinny128_256, bulk::TweakKey256);

/// SKINNY-128-384, with a 32-byte key, a 16-byte [tweak](crate#tweaks) and 16-byte blocks.
///
#[doc = example::tweakable!(TweakSkinny128_384, key: 32)]
pub struct TweakSkinny128_384(Secret<SkinnyKey<U16, U32, 56, true>>);
impl_key_init!(TweakSkinny128_384, key: U32);
impl_tweakable!(TweakSkinny128_384, block: U16, tweak: U16);
impl_tweak_blocks!(TweakSkinny128_384);
