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
//! The nine cipher types have the names, the traits and the conversions of the `aes` crate's, and work
//! in the same modes.
//!
//! # Counter mode
//!
//! [`Aes128Ctr`] and its siblings give the bytes of `ctr::Ctr128BE`, in less time: the whole IV is a
//! big-endian counter that wraps modulo 2^128. They do not detect tampering, and **no counter value
//! may repeat under a key.**
//!
//! ```
//! use bitlane_aes::Aes128Ctr;
//! use bitlane_aes::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
//! use hex_literal::hex;
//!
//! let key = hex!("2b7e151628aed2a6abf7158809cf4f3c");
//! let iv = hex!("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff");
//! let mut ctr = Aes128Ctr::new(&key.into(), &iv.into());
//! let mut text = hex!("6bc1bee22e409f96e93d7e11");
//! ctr.apply_keystream(&mut text);
//! assert_eq!(text, hex!("874d6191b620e3261bef6864"));
//!
//! ctr.seek(8);
//! ctr.apply_keystream(&mut text[8..]);
//! assert_eq!(text[8..], hex!("e93d7e11"));
//! ```
//!
//! # Backends
//!
//! [`KeyInit::new`](cipher::KeyInit::new) takes the first of these that the CPU has. Counter mode
//! runs on the backend of the [`Aes128Enc`] that `InnerIvInit` is given.
//!
//! | [`Backend`] | method | blocks at a time |
//! | --- | --- | --- |
//! | `Avx512` | AES instructions | 32 |
//! | `Vaes` | AES instructions | 16 |
//! | `AesNi`, `ArmAes` | AES instructions | 8 |
//! | `Ssse3`, `Neon`, `Simd128` | bit planes in vectors; byte shuffles for single blocks | 8 |
//! | `Portable` | bit planes in integers | 4, or 2 on 32-bit targets |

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

/// An AES block: 16 bytes.
pub type Block = cipher::Array<u8, U16>;

/// AES with a 128-bit key.
pub struct Aes128(Secret<AesKey<11, true>>);
impl_key_init!(Aes128, key: U16);
impl_block_cipher!(Aes128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes128, AesKey<11, true>);

/// [`Aes128`] for encryption only, which is quicker to set up.
pub struct Aes128Enc(Secret<AesKey<11, false>>);
impl_key_init!(Aes128Enc, key: U16);
impl_block_cipher!(Aes128Enc, block: U16, encrypt);
impl_seam_cipher!(Aes128Enc, AesKey<11, false>);

/// [`Aes128`] for decryption only.
pub struct Aes128Dec(Secret<AesKey<11, true>>);
impl_key_init!(Aes128Dec, key: U16);
impl_block_cipher!(Aes128Dec, block: U16, decrypt);

/// AES with a 192-bit key.
pub struct Aes192(Secret<AesKey<13, true>>);
impl_key_init!(Aes192, key: U24);
impl_block_cipher!(Aes192, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes192, AesKey<13, true>);

/// [`Aes192`] for encryption only, which is quicker to set up.
pub struct Aes192Enc(Secret<AesKey<13, false>>);
impl_key_init!(Aes192Enc, key: U24);
impl_block_cipher!(Aes192Enc, block: U16, encrypt);
impl_seam_cipher!(Aes192Enc, AesKey<13, false>);

/// [`Aes192`] for decryption only.
pub struct Aes192Dec(Secret<AesKey<13, true>>);
impl_key_init!(Aes192Dec, key: U24);
impl_block_cipher!(Aes192Dec, block: U16, decrypt);

/// AES with a 256-bit key.
pub struct Aes256(Secret<AesKey<15, true>>);
impl_key_init!(Aes256, key: U32);
impl_block_cipher!(Aes256, block: U16, encrypt, decrypt);
impl_seam_cipher!(Aes256, AesKey<15, true>);

/// [`Aes256`] for encryption only, which is quicker to set up.
pub struct Aes256Enc(Secret<AesKey<15, false>>);
impl_key_init!(Aes256Enc, key: U32);
impl_block_cipher!(Aes256Enc, block: U16, encrypt);
impl_seam_cipher!(Aes256Enc, AesKey<15, false>);

/// [`Aes256`] for decryption only.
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
    /// [`Aes128`] in [counter mode](crate#counter-mode).
    Aes128Ctr: Aes128Enc
}
counter_mode! {
    /// [`Aes192`] in [counter mode](crate#counter-mode).
    Aes192Ctr: Aes192Enc
}
counter_mode! {
    /// [`Aes256`] in [counter mode](crate#counter-mode).
    Aes256Ctr: Aes256Enc
}

/// Whether [`KeyInit::new`](cipher::KeyInit::new) finds AES instructions on this CPU.
pub fn hardware_accelerated() -> bool {
    has_instructions(Selection::detect_fastest())
}
