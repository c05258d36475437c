//! Galois/Counter Mode (NIST SP 800-38D) over AES and Camellia, in constant time from servers down
//! to microcontrollers. The code is unaudited.
//!
//! **Never repeat a nonce under one key.** If you cannot rule that out, take AES-GCM-SIV
//! (`bitlane::gcm_siv`) or Deoxys-II (`bitlane::deoxys`).
//!
//! ```
//! # #[cfg(all(feature = "aes", feature = "alloc", feature = "getrandom"))] {
//! use bitlane_gcm::aead::{Aead, Generate, KeyInit};
//! use bitlane_gcm::{Aes256Gcm, Key, Nonce};
//!
//! let cipher = Aes256Gcm::new(&Key::<Aes256Gcm>::generate());
//! let nonce = Nonce::generate();
//!
//! let wire = cipher.encrypt(&nonce, b"attack at dawn".as_slice())?;
//! assert_eq!(cipher.decrypt(&nonce, wire.as_slice())?, b"attack at dawn");
//! # }
//! # Ok::<(), bitlane_gcm::Error>(())
//! ```
//!
//! The wire is the ciphertext and then the tag. The aliases have nonces of 12 bytes and tags of 16;
//! [`Gcm`] takes other lengths. The features `aes` and `camellia` bring in the two ciphers.
//!
//! # Security and limits
//!
//! - A repeated nonce reveals the XOR of the two messages, and lets an attacker forge under **every**
//!   nonce of that key. With random nonces, seal at most 2^32 messages under a key. So too with
//!   nonces of any length but 12 bytes, even if they count (SP 800-38D, section 8.3).
//! - After n blocks under one key, an attacker's advantage is about n^2 / 2^129. Keep a key under
//!   2^48 blocks, where that is 2^-33. Nothing here counts messages or blocks.
//! - A message may have up to 2^36 - 32 bytes, and associated data under 2^61. Anything longer is
//!   refused before a byte is written.
//! - A failed open leaves zeros in the message's place.
//! - A short tag is weaker than its length suggests, and more so for long messages.
//! - A ciphertext does not commit to its key: one can be made that opens under two.
//!
//! # Backends
//!
//! [`KeyInit::new`] takes the first of these that the CPU has:
//!
//! | [`Backend`] | also needs | GHASH |
//! | --- | --- | --- |
//! | `Avx512` | | 16 or 32 blocks at a time, between the rounds of AES |
//! | `Vaes` | VPCLMULQDQ | 16 blocks at a time, likewise |
//! | `AesNiAvx2`, `AesNi` | PCLMULQDQ | 8 blocks at a time, likewise |
//! | `ArmAes` | PMULL | 8 blocks at a time, likewise |
//! | `Ssse3`, `Neon`, `Simd128` | | look-ups in registers |
//! | `Portable` | | Karatsuba's method over a small product |
//!
//! The target decides that small product, so that no secret meets a multiply of variable time:
//!
//! | target | multiplies |
//! | --- | --- |
//! | x86_64, s390x, little-endian powerpc64 | 64 x 64 bits to 128 |
//! | WebAssembly | 32 x 32 bits to 64 |
//! | aarch64, x86, 32-bit Arm from Armv6 on, but for the Cortex-M0 | 32 x 32 bits to 32 |
//! | AVR with `MUL` | 8 x 8 bits to 16 |
//! | any other: Cortex-M0, ARM7, ARM9, AVR without `MUL`, MSP430, RISC-V | none |
//!
//! **An AVR without `MUL` needs Rust 1.95 or later.** Older compilers do not say whether a part has it,
//! and call a routine that leaks in its place. In WebAssembly, timing is up to the engine.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(any(feature = "aes", feature = "camellia")),
    allow(unused, reason = "there is no cipher")
)]

mod cipher;
#[cfg(feature = "aes")]
mod fused;
mod key;
mod mode;

pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
#[cfg(feature = "aes")]
pub use bitlane_aes as aes;
#[cfg(feature = "camellia")]
pub use bitlane_camellia as camellia;
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};
pub use cipher::Cipher;
pub use mode::{A_MAX, P_MAX};

use aead::array::{Array, ArraySize, typenum::NonZero};
use bitlane_support::{impl_aead, impl_key_init, init::build, secret::Secret};
use consts::{U12, U13, U14, U15, U16};
use key::GcmKey;

/// A nonce, usually of 12 bytes.
pub type Nonce<NonceSize = U12> = Array<u8, NonceSize>;

/// A tag, usually of 16 bytes.
pub type Tag<TagSize = U16> = Array<u8, TagSize>;

/// [`Gcm`], under the name that the `aes-gcm` crate gives it. It takes only bitlane's ciphers.
pub type AesGcm<Aes, NonceSize, TagSize = U16> = Gcm<Aes, NonceSize, TagSize>;

/// GCM over AES with a 128-bit key.
#[cfg(feature = "aes")]
pub type Aes128Gcm = Gcm<aes::Aes128, U12>;

/// GCM over AES with a 192-bit key.
#[cfg(feature = "aes")]
pub type Aes192Gcm = Gcm<aes::Aes192, U12>;

/// GCM over AES with a 256-bit key.
#[cfg(feature = "aes")]
pub type Aes256Gcm = Gcm<aes::Aes256, U12>;

/// GCM over Camellia with a 128-bit key, as in RFC 6367.
#[cfg(feature = "camellia")]
pub type Camellia128Gcm = Gcm<camellia::Camellia128, U12>;

/// GCM over Camellia with a 256-bit key, as in RFC 6367.
#[cfg(feature = "camellia")]
pub type Camellia256Gcm = Gcm<camellia::Camellia256, U12>;

/// GCM over the cipher `C`, with nonces of `N` bytes and tags of `T`.
///
/// Keep to nonces of 12 bytes unless a protocol demands otherwise. Others are hashed first, so that
/// even distinct ones can collide.
///
/// ```
/// # #[cfg(feature = "aes")] {
/// use bitlane_gcm::{Gcm, KeyInit, aes::Aes128, consts::{U12, U16}};
/// let cipher = Gcm::<Aes128, U16, U12>::new(&[7; 16].into());
/// # }
/// ```
///
/// Neither a tag of under 12 bytes nor an empty nonce compiles:
///
/// ```compile_fail,E0277
/// use bitlane_gcm::{Gcm, aes::Aes128, consts::{U11, U16}};
/// fn seal(cipher: Gcm<Aes128, U16, U11>) {}
/// ```
///
/// ```compile_fail,E0277
/// use bitlane_gcm::{Gcm, aes::Aes128, consts::{U0, U12}};
/// fn seal(cipher: Gcm<Aes128, U0, U12>) {}
/// ```
pub struct Gcm<C: Cipher, N: ArraySize + NonZero, T: TagSize = U16>(Secret<GcmKey<C, N, T>>);

impl_key_init!([C: Cipher, N: ArraySize + NonZero, T: TagSize] Gcm<C, N, T>, key: C::KeySize, name: |f| {
    f.write_str(C::GCM_NAME)
});
impl_aead!([C: Cipher, N: ArraySize + NonZero, T: TagSize] Gcm<C, N, T>, nonce: N, tag: T);

/// Takes over the cipher's key schedule, and with it the cipher's backend.
///
/// ```
/// # #[cfg(feature = "aes")] {
/// use bitlane_gcm::{AeadInOut, Aes128Gcm, KeyInit, aes::Aes128};
///
/// let tag = |gcm: Aes128Gcm| gcm.encrypt_inout_detached(&[1; 12].into(), b"ad", [].as_mut_slice().into());
/// let key = [7; 16].into();
/// assert_eq!(tag(Aes128::new(&key).into()), tag(Aes128Gcm::new(&key)));
/// # }
/// ```
impl<C: Cipher, N: ArraySize + NonZero, T: TagSize> From<C> for Gcm<C, N, T> {
    #[inline(never)]
    fn from(cipher: C) -> Self {
        Self(build(cipher.hash_isa(), |key: &mut GcmKey<C, N, T>| {
            key.adopt(&cipher)
        }))
    }
}

/// The lengths that a tag may have: 12 to 16 bytes. No other crate can implement this.
pub trait TagSize: ArraySize + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! tag_sizes {
    ($($size:ty),+) => {$(
        impl sealed::Sealed for $size {}
        impl TagSize for $size {}
    )+};
}

tag_sizes!(U12, U13, U14, U15, U16);
