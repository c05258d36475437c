//! The lightweight block ciphers GIFT-64 and GIFT-128, in constant time. The code is unaudited.
//!
//! **A block cipher by itself does not protect data.** It shows which blocks are equal, and does not
//! detect tampering. To protect data, use an AEAD such as Deoxys-II (`bitlane-deoxys`).
//!
#![doc = example::block_cipher!(Gift128, key: 16, block: 16)]
//!
//! With vector instructions a whole batch of blocks costs about as much as two single blocks, so pass
//! many in one call. In a build with vector code, an expanded key takes up to 3 KiB, or 1.2 KiB for
//! GIFT-64. Elsewhere it is much smaller.
//!
//! # Security
//!
//! - GIFT is by Banik, Pandey, Peyrin, Sasaki, Sim and Todo (CHES 2017). It aims at 128-bit security
//!   under one secret key. The designers make **no related-key claim**, so keys must be independent
//!   and random, and GIFT must not be used to build a hash function.
//! - Published attacks reach 27 of GIFT-128's 40 rounds (ePrint 2022/151) and 21 of GIFT-64's 28
//!   (Chen, Zong and Dong, 2019), and more with related keys. This is not a current survey.
//! - Common modes fail as the data under one key nears 2<sup>n/2</sup> blocks of n bits, which for
//!   GIFT-64 is only 32 GiB. **Give a [`Gift64`] key at most 2<sup>20</sup> blocks (8 MiB).** The
//!   library does not count them for you.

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

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_gift"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::gift"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// GIFT-64, with a 16-byte key and 8-byte blocks.
///
/// Use one key for [at most 8 MiB](crate#security).
///
#[doc = example::block_cipher!(Gift64, key: 16, block: 8)]
pub struct Gift64(Secret<GiftKey<Nibbles<Bits64>>>);
impl_key_init!(Gift64, key: U16);
impl_block_cipher!(Gift64, block: U8, encrypt, decrypt);

/// GIFT-128, with a 16-byte key and 16-byte blocks.
///
/// It gives the same bytes as the GIFT paper and the `gift-cipher` crate.
///
#[doc = example::block_cipher!(Gift128, key: 16, block: 16)]
pub struct Gift128(Secret<GiftKey<Nibbles<Bits128>>>);
impl_key_init!(Gift128, key: U16);
impl_block_cipher!(Gift128, block: U16, encrypt, decrypt);
impl_seam_cipher!(Gift128, GiftKey<Nibbles<Bits128>>);

/// GIFTb-128, the form in SUNDAE-GIFT and GIFT-COFB, with a 16-byte key and 16-byte blocks.
///
/// It takes blocks that are already bitsliced. Their bits are in another order, so **its output
/// differs from that of [`Gift128`]**.
///
#[doc = example::block_cipher!(GiftB128, key: 16, block: 16)]
pub struct GiftB128(Secret<GiftKey<Slices>>);
impl_key_init!(GiftB128, key: U16);
impl_block_cipher!(GiftB128, block: U16, encrypt, decrypt);
impl_seam_cipher!(GiftB128, GiftKey<Slices>);
