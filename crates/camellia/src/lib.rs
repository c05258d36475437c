//! The Camellia block cipher (RFC 3713), in constant time on every CPU.
//!
//! **This is a building block.** By itself, and in counter mode, it does not detect tampering; to
//! protect data, use an AEAD such as `bitlane::deoxys::DeoxysII128` or `bitlane::gcm::Camellia128Gcm`.
//! No attack on the full cipher is known. The code is unaudited.
//!
//! ```
//! use bitlane_camellia::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//! use bitlane_camellia::{Block, Camellia128};
//! use hex_literal::hex;
//!
//! let cipher = Camellia128::new(&hex!("0123456789abcdeffedcba9876543210").into());
//! let plain = Block::from(hex!("0123456789abcdeffedcba9876543210"));
//!
//! // Many blocks in one call are about ten times as fast as one at a time.
//! let mut blocks = [plain; 100];
//! cipher.encrypt_blocks(&mut blocks);
//! assert_eq!(blocks[99], hex!("67673138549669730857065648eabe43"));
//!
//! cipher.decrypt_block(&mut blocks[0]);
//! assert_eq!(blocks[0], plain);
//! ```
//!
//! The three cipher types have the names and the traits of the `camellia` crate's, and work in the
//! same modes. That crate's generic `Camellia<KeySize, RK>` has no counterpart here, nor are our
//! types their own `BlockCipherEncBackend`. A key is larger, and takes longer to set up.
//!
//! # Counter mode
//!
//! [`Camellia128Ctr`] and its siblings give the bytes of `ctr::Ctr128BE`: the whole IV is a
//! big-endian counter that wraps modulo 2^128. They are faster, above all on short messages, whose
//! last blocks the `ctr` crate sends one at a time. **No counter value may repeat under a key.**
//!
//! ```
//! use bitlane_camellia::Camellia128Ctr;
//! use bitlane_camellia::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
//!
//! let mut ctr = Camellia128Ctr::new(&[0x42; 16].into(), &[0x24; 16].into());
//! let mut text = *b"attack at dawn";
//! ctr.apply_keystream(&mut text);
//!
//! ctr.seek(10);
//! ctr.apply_keystream(&mut text[10..]);
//! assert_eq!(&text[10..], b"dawn");
//! ```
//!
//! # Backends
//!
//! [`KeyInit::new`](cipher::KeyInit::new) takes the first of these that the CPU has. Counter mode
//! runs on the backend of the cipher that `InnerIvInit` is given.
//!
//! | [`Backend`] | S-box | blocks at a time |
//! | --- | --- | --- |
//! | `Avx512` | two instructions of GFNI | 64 |
//! | `Vaes`, `AesNiAvx2` | the AES instruction, between two affine maps | 32 |
//! | `AesNi`, `ArmAes` | the same | 16 |
//! | `Ssse3`, `Neon`, `Simd128` | byte shuffles alone | 16 |
//! | `Portable` | a circuit on integers | 64; 32 on smaller targets; 1 on microcontrollers, to spare their stack |
//!
//! Without AES instructions, constant time has a price in serial modes such as CBC encryption: they
//! are slower than with the `camellia` crate's tables. The project's performance page has the figures.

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

/// A Camellia block: 16 bytes.
pub type Block = cipher::Array<u8, U16>;

/// Camellia with a 128-bit key.
pub struct Camellia128(Secret<SizedKey<U16>>);
impl_key_init!(Camellia128, key: U16);
impl_block_cipher!(Camellia128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Camellia128, SizedKey<U16>);

/// Camellia with a 192-bit key.
pub struct Camellia192(Secret<SizedKey<U24>>);
impl_key_init!(Camellia192, key: U24);
impl_block_cipher!(Camellia192, block: U16, encrypt, decrypt);
impl_seam_cipher!(Camellia192, SizedKey<U24>);

/// Camellia with a 256-bit key.
pub struct Camellia256(Secret<SizedKey<U32>>);
impl_key_init!(Camellia256, key: U32);
impl_block_cipher!(Camellia256, block: U16, encrypt, decrypt);
impl_seam_cipher!(Camellia256, SizedKey<U32>);

counter_mode! {
    /// [`Camellia128`] in [counter mode](crate#counter-mode).
    Camellia128Ctr: Camellia128
}
impl_clone!([] Camellia128Ctr);
counter_mode! {
    /// [`Camellia192`] in [counter mode](crate#counter-mode).
    Camellia192Ctr: Camellia192
}
impl_clone!([] Camellia192Ctr);
counter_mode! {
    /// [`Camellia256`] in [counter mode](crate#counter-mode).
    Camellia256Ctr: Camellia256
}
impl_clone!([] Camellia256Ctr);
