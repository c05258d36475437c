//! The GIFT block ciphers (Banik, Pandey, Peyrin, Sasaki, Sim and Todo, CHES 2017), in constant
//! time on every CPU.
//!
//! **This is a building block.** By itself it hides neither equal blocks nor tampering; to protect
//! data, use an AEAD. The code is unaudited.
//!
//! ```
//! use bitlane_gift::Gift128;
//! use bitlane_gift::cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//! use hex_literal::hex;
//!
//! let cipher = Gift128::new(&hex!("d0f5c59a7700d3e799028fa9f90ad837").into());
//! let plain = Block::<Gift128>::from(hex!("e39c141fa57dba43f08a85b6a91f86c1"));
//!
//! // Many blocks in one call run in parallel.
//! let mut blocks = [plain; 100];
//! cipher.encrypt_blocks(&mut blocks);
//! assert_eq!(blocks[99], hex!("13ede67cbdcc3dbf400a62d6977265ea"));
//!
//! cipher.decrypt_block(&mut blocks[0]);
//! assert_eq!(blocks[0], plain);
//! ```
//!
//! # Security
//!
//! - The aim is 128-bit security under one secret key. The designers make **no related-key claim**:
//!   keys must be independent and random, and GIFT must not be used to build a hash function.
//! - Published attacks reach 27 of GIFT-128's 40 rounds (ePrint 2022/151) and 21 of GIFT-64's 28
//!   (Chen, Zong and Dong, 2019), and more with related keys. This is not a current survey.
//! - Common modes fail as the data under one key nears 2<sup>n/2</sup> blocks of n bits, which for
//!   GIFT-64 is only 32 GiB. **Give a [`Gift64`] key at most 2<sup>20</sup> blocks (8 MiB).**
//!   Nothing here counts them.
//!
//! # Backends
//!
//! [`KeyInit::new`](cipher::KeyInit::new) takes the first of these that the CPU has:
//!
//! | [`Backend`] | method | bytes at a time |
//! | --- | --- | --- |
//! | `Avx512` | bitslicing with byte shuffles | 512 |
//! | `Avx2` | bitslicing with byte shuffles | 256 |
//! | `Ssse3`, `Neon`, `Simd128` | bitslicing with byte shuffles | 128 |
//! | `Portable` | fixslicing in integers | 64, or 16 on smaller targets |
//!
//! Single blocks take a path of their own, yet with vectors a whole batch costs about as much as two
//! of them, so pass many at once. A 128-bit cipher's key object takes under 3 KiB where the build
//! has vector code, and 320 bytes elsewhere; GIFT-64's takes under 1.2 KiB and 224 bytes.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod backend;
mod bulk;
mod codebook;
mod key;
mod perm_bits;
mod sub_cells;
#[cfg(bitlane_twins)]
#[doc(hidden)]
pub mod twins;
mod variant;

#[cfg(feature = "cipher-04")]
pub use bitlane_support::cipher_04;
pub use bitlane_support::{Backend, BackendInit};
pub use cipher;

use bitlane_support::{impl_block_cipher, impl_key_init, impl_seam_cipher, secret::Secret};
use cipher::consts::{U8, U16};
use key::GiftKey;
use variant::{Bits64, Bits128, Nibbles, Slices};

/// GIFT with 64-bit blocks and a 128-bit key. Mind its [data limit](crate#security).
pub struct Gift64(Secret<GiftKey<Nibbles<Bits64>>>);
impl_key_init!(Gift64, key: U16);
impl_block_cipher!(Gift64, block: U8, encrypt, decrypt);

/// GIFT with 128-bit blocks and a 128-bit key, as in the GIFT paper and the `gift-cipher` crate.
pub struct Gift128(Secret<GiftKey<Nibbles<Bits128>>>);
impl_key_init!(Gift128, key: U16);
impl_block_cipher!(Gift128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Gift128, GiftKey<Nibbles<Bits128>>);

/// GIFT-128 on blocks that are already sliced, as in SUNDAE-GIFT and GIFT-COFB.
///
/// The bits of a block are in another order, so **its answers differ from those of [`Gift128`]**.
pub struct GiftB128(Secret<GiftKey<Slices>>);
impl_key_init!(GiftB128, key: U16);
impl_block_cipher!(GiftB128, block: U16, encrypt, decrypt);
impl_seam_cipher!(GiftB128, GiftKey<Slices>);
