//! AES-GCM-SIV (RFC 8452) in constant time: the standard AEAD that survives a repeated nonce. The code
//! is unaudited.
//!
//! ```
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! // Through the `bitlane` crate, this path is `bitlane::gcm_siv`.
//! use bitlane_gcm_siv::aead::{Aead, Generate, KeyInit};
//! use bitlane_gcm_siv::{Aes256GcmSiv, Key, Nonce};
//!
//! let cipher = Aes256GcmSiv::new(&Key::<Aes256GcmSiv>::generate());
//! let nonce = Nonce::generate();
//!
//! let wire = cipher.encrypt(&nonce, b"attack at dawn".as_slice())?;
//! assert_eq!(cipher.decrypt(&nonce, wire.as_slice())?, b"attack at dawn");
//! # }
//! # Ok::<(), bitlane_gcm_siv::Error>(())
//! ```
//!
//! A key has 16 or 32 bytes, a nonce 12 and a tag 16. The wire is the ciphertext and then the tag.
//!
//! # Security and limits
//!
//! - A repeated nonce shows whether the two messages and their associated data are equal, and allows no
//!   forgery. Still give each message a new one, random or counted: the more messages share a nonce, the
//!   less a key may seal. Section 9 of RFC 8452 has the figures. Nothing here counts messages.
//! - A message may have up to 2^36 bytes, and so may associated data. Anything longer is refused before
//!   a byte is written.
//! - A failed open leaves zeros in the message's place.
//! - A ciphertext does not commit to its key: one can be made that opens under two.
//!
//! # Backends
//!
//! Each message gets keys of its own, so a short one takes longer than with GCM. Sealing reads the
//! message twice. [`KeyInit::new`] takes the first of these that the CPU has:
//!
//! | [`Backend`] | also needs | POLYVAL |
//! | --- | --- | --- |
//! | `Avx512` | | carry-less products; when opening, between the rounds of AES |
//! | `Vaes` | VPCLMULQDQ | likewise |
//! | `AesNiAvx2`, `AesNi` | PCLMULQDQ | likewise |
//! | `ArmAes` | PMULL | likewise |
//! | `Ssse3`, `Neon`, `Simd128` | | look-ups in registers |
//! | `Portable` | | Karatsuba's method over a small product |
//!
//! POLYVAL is the code of GCM's hash, so what `bitlane::gcm` says of multipliers holds here too.
//! **An AVR without `MUL` needs Rust 1.95 or later.**

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod cipher;
mod fused;
mod key;
mod mode;

pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
pub use bitlane_aes as aes;
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};
pub use cipher::Cipher;
pub use mode::{A_MAX, C_MAX, P_MAX};

use bitlane_support::{impl_aead, impl_key_init, init::build, secret::Secret};
use consts::{U12, U16};
use key::GcmSivKey;

/// A nonce: 12 bytes.
pub type Nonce = aead::array::Array<u8, U12>;

/// A tag: 16 bytes.
pub type Tag = aead::array::Array<u8, U16>;

/// AES-GCM-SIV with a key of 16 bytes.
pub type Aes128GcmSiv = AesGcmSiv<aes::Aes128>;

/// AES-GCM-SIV with a key of 32 bytes.
pub type Aes256GcmSiv = AesGcmSiv<aes::Aes256>;

/// GCM-SIV over the cipher `C`, which is AES-128 or AES-256.
pub struct AesGcmSiv<C: Cipher>(Secret<GcmSivKey<C>>);

impl_key_init!([C: Cipher] AesGcmSiv<C>, key: C::KeySize, name: |f| f.write_str(C::GCM_SIV_NAME));
impl_aead!([C: Cipher] AesGcmSiv<C>, nonce: U12, tag: U16);

/// Takes over the cipher's key schedule, and with it the cipher's backend.
///
/// ```
/// use bitlane_gcm_siv::{AeadInOut, Aes128GcmSiv, KeyInit, aes::Aes128};
///
/// let tag = |siv: Aes128GcmSiv| siv.encrypt_inout_detached(&[1; 12].into(), b"ad", [].as_mut_slice().into());
/// let key = [7; 16].into();
/// assert_eq!(tag(Aes128::new(&key).into()), tag(Aes128GcmSiv::new(&key)));
/// ```
impl<C: Cipher> From<C> for AesGcmSiv<C> {
    #[inline(never)]
    fn from(cipher: C) -> Self {
        Self(build(cipher.hash_isa(), |key: &mut GcmSivKey<C>| {
            key.adopt(&cipher)
        }))
    }
}
