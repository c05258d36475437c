//! The AES block cipher (FIPS 197), in constant time on every CPU.
//!
//! **This is a building block.** By itself it hides neither equal blocks nor tampering; to protect
//! data, use an AEAD such as `bitlane::deoxys::DeoxysII128`. The code is unaudited.
//!
//! ```
//! use bitlane_aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//! use bitlane_aes::{Aes128, Block};
//! use hex_literal::hex;
//!
//! let cipher = Aes128::new(&hex!("000102030405060708090a0b0c0d0e0f").into());
//! let plain = Block::from(hex!("00112233445566778899aabbccddeeff"));
//!
//! // Many blocks in one call run in parallel.
//! let mut blocks = [plain; 100];
//! cipher.encrypt_blocks(&mut blocks);
//! assert_eq!(blocks[99], hex!("69c4e0d86a7b0430d8cdb78070b4c55a"));
//!
//! cipher.decrypt_block(&mut blocks[0]);
//! assert_eq!(blocks[0], plain);
//! ```
//!
//! # Backends
//!
//! [`KeyInit::new`](cipher::KeyInit::new) takes the first of these that the CPU has:
//!
//! | [`Backend`] | method | blocks at a time |
//! | --- | --- | --- |
//! | `Avx512` | AES instructions | 32 |
//! | `Vaes` | AES instructions | 16 |
//! | `AesNi`, `ArmAes` | AES instructions | 8 |
//! | `Ssse3`, `Neon` | bit planes in vectors; byte shuffles for single blocks | 8 |
//! | `Portable` | bit planes in integers | 4, or 2 on 32-bit targets |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod backend;
mod bulk;
mod key;
mod key_schedule;

#[cfg(feature = "cipher-04")]
pub use bitlane_support::cipher_04;
pub use bitlane_support::{Backend, BackendInit};
pub use cipher;

use bitlane_support::{impl_block_cipher, impl_key_init, impl_seam_cipher, secret::Secret};
use cipher::consts::{U16, U24, U32};
use key::AesKey;

/// An AES block: 16 bytes.
pub type Block = cipher::Array<u8, U16>;

/// AES with a 128-bit key.
#[derive(Clone)]
pub struct Aes128(Secret<AesKey<11, true>>);
impl_key_init!(Aes128, key: U16);
impl_block_cipher!(Aes128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes128, AesKey<11, true>);

/// [`Aes128`] for encryption only, which is quicker to set up.
#[derive(Clone)]
pub struct Aes128Enc(Secret<AesKey<11, false>>);
impl_key_init!(Aes128Enc, key: U16);
impl_block_cipher!(Aes128Enc, block: U16, encrypt);
impl_seam_cipher!(Aes128Enc, AesKey<11, false>);

/// AES with a 192-bit key.
#[derive(Clone)]
pub struct Aes192(Secret<AesKey<13, true>>);
impl_key_init!(Aes192, key: U24);
impl_block_cipher!(Aes192, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes192, AesKey<13, true>);

/// [`Aes192`] for encryption only, which is quicker to set up.
#[derive(Clone)]
pub struct Aes192Enc(Secret<AesKey<13, false>>);
impl_key_init!(Aes192Enc, key: U24);
impl_block_cipher!(Aes192Enc, block: U16, encrypt);
impl_seam_cipher!(Aes192Enc, AesKey<13, false>);

/// AES with a 256-bit key.
#[derive(Clone)]
pub struct Aes256(Secret<AesKey<15, true>>);
impl_key_init!(Aes256, key: U32);
impl_block_cipher!(Aes256, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes256, AesKey<15, true>);

/// [`Aes256`] for encryption only, which is quicker to set up.
#[derive(Clone)]
pub struct Aes256Enc(Secret<AesKey<15, false>>);
impl_key_init!(Aes256Enc, key: U32);
impl_block_cipher!(Aes256Enc, block: U16, encrypt);
impl_seam_cipher!(Aes256Enc, AesKey<15, false>);
