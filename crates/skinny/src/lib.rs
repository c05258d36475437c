//! The SKINNY family of tweakable block ciphers (Beierle et al., CRYPTO 2016), in constant time on
//! every CPU.
//!
//! **This is a building block.** By itself it hides neither equal blocks nor tampering; to protect
//! data, use an AEAD. The code is unaudited.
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
//! ```
//! use bitlane_skinny::Skinny128_128;
//! use bitlane_skinny::cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//! use hex_literal::hex;
//!
//! let cipher = Skinny128_128::new(&hex!("4f55cfb0520cac52fd92c15f37073e93").into());
//! let plain = Block::<Skinny128_128>::from(hex!("f20adb0eb08b648a3b2eeed1f0adda14"));
//!
//! // Many blocks in one call run in parallel.
//! let mut blocks = [plain; 100];
//! cipher.encrypt_blocks(&mut blocks);
//! assert_eq!(blocks[99], hex!("22ff30d498ea62d7e45b476e33675b74"));
//!
//! cipher.decrypt_block(&mut blocks[0]);
//! assert_eq!(blocks[0], plain);
//! ```
//!
//! # Tweaks
//!
//! The tweakable types implement the traits of [`cipher::tweak`], and [`TweakBlocks`] for many
//! blocks at once. Their tweakey is the tweak followed by the key, as in Romulus and SKINNY-AEAD.
//!
//! The designers suggest a further round constant to mark tweaked use. The tweak functions of the
//! C library skinny-c add it and this crate does not, so **their answers differ**. Without it, a
//! tweak and a key give the plain cipher under both together: keep each key to one type.
//!
//! # Security
//!
//! - No attack on a full variant is known. With one, two and three tweakey words, published attacks
//!   reach 18, 20 and 22 rounds under one tweakey (ePrint 2016/1115), and 19, 23 and 27 under related
//!   ones (Liu, Ghosh and Song, 2017). Later work adds a few rounds. This is not a current survey.
//! - **The 64-bit key of [`Skinny64_64`] can be searched.** It is for interoperability only.
//! - With 64-bit blocks, common modes fail as the data under one key nears 2<sup>32</sup> blocks.
//!   **Give such a key at most 2<sup>20</sup> blocks (8 MiB).** Nothing here counts them.
//!
//! # Backends
//!
//! [`KeyInit::new`](cipher::KeyInit::new) takes the first of these that the CPU has:
//!
//! | [`Backend`] | method | blocks at a time |
//! | --- | --- | --- |
//! | `Avx512` | bitslicing; byte shuffles for a few blocks | 128 |
//! | `Avx2` | bitslicing; byte shuffles for a few blocks | 64 |
//! | `Ssse3`, `Neon`, `Simd128` | bitslicing; byte shuffles for a few blocks | 32 |
//! | `Portable` | bitslicing in integers | 16, or 8 on smaller targets |
//!
//! Single blocks take a path of their own, yet a whole batch costs only as much as a handful of
//! them, so pass many at once. A key object takes 16 bytes a round and 16 more.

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

/// SKINNY-64-64, for interoperability only: **its key can be searched**.
pub struct Skinny64_64(Secret<SkinnyKey<U8, U8, 32>>);
impl_key_init!(Skinny64_64, key: U8);
impl_block_cipher!(Skinny64_64, block: U8, encrypt, decrypt);

/// SKINNY-64-128. Mind its [data limit](crate#security).
pub struct Skinny64_128(Secret<SkinnyKey<U8, U16, 36>>);
impl_key_init!(Skinny64_128, key: U16);
impl_block_cipher!(Skinny64_128, block: U8, encrypt, decrypt);

/// SKINNY-64-192. Mind its [data limit](crate#security).
pub struct Skinny64_192(Secret<SkinnyKey<U8, U24, 40>>);
impl_key_init!(Skinny64_192, key: U24);
impl_block_cipher!(Skinny64_192, block: U8, encrypt, decrypt);

/// SKINNY-128-128.
pub struct Skinny128_128(Secret<SkinnyKey<U16, U16, 40>>);
impl_key_init!(Skinny128_128, key: U16);
impl_block_cipher!(Skinny128_128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Skinny128_128, SkinnyKey<U16, U16, 40>);

/// SKINNY-128-256, with the whole tweakey as its key.
pub struct Skinny128_256(Secret<SkinnyKey<U16, U32, 48>>);
impl_key_init!(Skinny128_256, key: U32);
impl_block_cipher!(Skinny128_256, block: U16, encrypt, decrypt);
impl_seam_cipher!(Skinny128_256, SkinnyKey<U16, U32, 48>);

/// SKINNY-128-384, with the whole tweakey as its key.
pub struct Skinny128_384(Secret<SkinnyKey<U16, U48, 56>>);
impl_key_init!(Skinny128_384, key: U48);
impl_block_cipher!(Skinny128_384, block: U16, encrypt, decrypt);
impl_seam_cipher!(Skinny128_384, SkinnyKey<U16, U48, 56>);

/// SKINNY-128-384+, the cipher in Romulus: [`Skinny128_384`] stopped after 40 rounds.
pub struct Skinny128_384Plus(Secret<SkinnyKey<U16, U48, 40>>);
impl_key_init!(Skinny128_384Plus, key: U48);
impl_block_cipher!(Skinny128_384Plus, block: U16, encrypt, decrypt);
impl_seam_cipher!(Skinny128_384Plus, SkinnyKey<U16, U48, 40>);

/// SKINNY-128-256 with a 128-bit [tweak](crate#tweaks) and a 128-bit key.
pub struct TweakSkinny128_256(Secret<bulk::TweakKey256>);
impl_key_init!(TweakSkinny128_256, key: U16);
impl_tweakable!(TweakSkinny128_256, block: U16, tweak: U16);
impl_tweak_blocks!(TweakSkinny128_256);
impl_seam_cipher!(TweakSkinny128_256, bulk::TweakKey256);

/// SKINNY-128-384 with a 128-bit [tweak](crate#tweaks) and a 256-bit key.
pub struct TweakSkinny128_384(Secret<SkinnyKey<U16, U32, 56, true>>);
impl_key_init!(TweakSkinny128_384, key: U32);
impl_tweakable!(TweakSkinny128_384, block: U16, tweak: U16);
impl_tweak_blocks!(TweakSkinny128_384);
