//! XTS (IEEE 1619, NIST SP 800-38E) over AES and Camellia, for disk encryption, in constant time. The
//! code is unaudited.
//!
//! XTS encrypts the sectors of a disk in place, each under its number. **It does not detect
//! tampering.** Where there is room for a nonce and a tag, use an AEAD such as Deoxys-II
//! (`bitlane-deoxys`).
//!
//! | type | key, in bytes | feature |
//! | --- | --- | --- |
//! | [`Aes128Xts`], [`Aes256Xts`] | 32, 64 | `aes` |
//! | [`Camellia128Xts`], [`Camellia256Xts`] | 32, 64 | `camellia` |
//!
#![cfg_attr(feature = "aes", doc = example::xts!(Aes256Xts))]
//!
//! # Keys and sector numbers
//!
//! A key is two keys of the cipher: first the one for the data, and then the one for the sector numbers.
//!
//! A sector number is encrypted as 16 little-endian bytes, as in dm-crypt's `plain64`. Where a format
//! gives you those bytes, pass `u128::from_le_bytes` of them. [`Xts::encrypt_sectors`] adds one for each
//! sector. So a format that numbers larger sectors in units of 512 bytes needs a call for each sector.
//!
//! # Security and limits
//!
//! - An attacker who can write to the disk can turn any block of 16 bytes into noise, or put back its
//!   older contents. Decryption still succeeds.
//! - The same 16 bytes in the same place always give the same ciphertext. Two images of a disk show
//!   which blocks changed between them, and which changed back.
//! - The two halves of a key must differ. Encryption refuses a key whose halves are equal. Decryption
//!   accepts it, so that such a disk can still be read.
//! - A sector has from 16 bytes to 16 MiB, which need not be whole blocks. A refused call leaves its
//!   data unchanged.
//! - After n blocks under one key, an attacker's advantage is about n^2 / 2^128. Give each disk its own
//!   key. The library does not count blocks for you.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(any(feature = "aes", feature = "camellia")),
    allow(unused, reason = "there is no cipher")
)]

mod error;
mod fused;
mod key;
mod mode;

#[cfg(feature = "aes")]
pub use bitlane_aes as aes;
#[cfg(feature = "camellia")]
pub use bitlane_camellia as camellia;
#[cfg(feature = "cipher-04")]
pub use bitlane_support::cipher_04;
pub use bitlane_support::{Backend, BackendInit};
#[doc(no_inline)]
pub use cipher::{self, Key, KeyInit, KeySizeUser};
pub use error::Error;
pub use key::Cipher;

use bitlane_simd::Block128;
use bitlane_support::{impl_key_init, secret::Secret};
use mode::Sectors;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_xts"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::xts"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// AES-128-XTS, with a 32-byte key and no tag. Needs the feature `aes`.
///
#[doc = example::xts!(Aes128Xts)]
#[cfg(feature = "aes")]
pub type Aes128Xts = Xts<aes::Aes128>;

/// AES-256-XTS, with a 64-byte key and no tag. Needs the feature `aes`.
///
#[doc = example::xts!(Aes256Xts)]
#[cfg(feature = "aes")]
pub type Aes256Xts = Xts<aes::Aes256>;

/// Camellia-128-XTS, with a 32-byte key and no tag. Needs the feature `camellia`.
///
#[doc = example::xts!(Camellia128Xts)]
#[cfg(feature = "camellia")]
pub type Camellia128Xts = Xts<camellia::Camellia128>;

/// Camellia-256-XTS, with a 64-byte key and no tag. Needs the feature `camellia`.
///
#[doc = example::xts!(Camellia256Xts)]
#[cfg(feature = "camellia")]
pub type Camellia256Xts = Xts<camellia::Camellia256>;

/// XTS over the cipher `C`. Its key is twice as long as the cipher's.
///
/// ```
/// # #[cfg(feature = "aes")] {
#[doc = example::import!("{Error, KeyInit, Xts, aes::Aes128}")]
///
/// let xts = Xts::<Aes128>::new(b"one key for data, one for tweaks".into());
/// assert_eq!(xts.encrypt_sector(0, &mut [0; 520]), Ok(()));
/// assert_eq!(xts.encrypt_sector(0, &mut [0; 15]), Err(Error::SectorLength));
///
/// let weak = Xts::<Aes128>::new(&[7; 32].into());
/// assert_eq!(weak.encrypt_sector(0, &mut [0; 512]), Err(Error::EqualKeys));
/// # }
/// ```
pub struct Xts<C: Cipher>(Secret<C::Keys>);

impl_key_init!([C: Cipher] Xts<C>, key: C::BothKeysSize, name: |f| f.write_str(C::XTS_NAME));

impl<C: Cipher> Xts<C> {
    /// Encrypts `data` as the sector with the number `sector`.
    ///
    /// # Errors
    ///
    /// [`Error::SectorLength`] or [`Error::EqualKeys`].
    #[inline]
    pub fn encrypt_sector(&self, sector: u128, data: &mut [u8]) -> Result<(), Error> {
        self.encrypt_sectors(sector, data.len(), data)
    }

    /// Decrypts `data` as the sector with the number `sector`.
    ///
    /// # Errors
    ///
    /// [`Error::SectorLength`].
    #[inline]
    pub fn decrypt_sector(&self, sector: u128, data: &mut [u8]) -> Result<(), Error> {
        self.decrypt_sectors(sector, data.len(), data)
    }

    /// Encrypts `data` as sectors of `sector_len` bytes each, numbered from `first_sector` up. That
    /// gives the same bytes as a call for each, in less time.
    ///
    /// # Errors
    ///
    /// Any [`Error`], before a byte is written. Empty `data` counts as zero sectors, which is allowed.
    #[inline]
    pub fn encrypt_sectors(
        &self,
        first_sector: u128,
        sector_len: usize,
        data: &mut [u8],
    ) -> Result<(), Error> {
        self.crypt(false, first_sector, sector_len, data)
    }

    /// The inverse of [`Self::encrypt_sectors`].
    ///
    /// # Errors
    ///
    /// Any [`Error`] but [`Error::EqualKeys`], before a byte is written.
    #[inline]
    pub fn decrypt_sectors(
        &self,
        first_sector: u128,
        sector_len: usize,
        data: &mut [u8],
    ) -> Result<(), Error> {
        self.crypt(true, first_sector, sector_len, data)
    }

    #[inline(always)]
    fn crypt(&self, decrypt: bool, first: u128, len: usize, data: &mut [u8]) -> Result<(), Error> {
        let first = Block128::from_le(first).value_barrier();
        C::crypt(
            &self.0,
            &mut Sectors {
                decrypt,
                first,
                len,
                data,
            },
        )
    }
}
