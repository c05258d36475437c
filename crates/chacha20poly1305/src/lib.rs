//! ChaCha20-Poly1305 (RFC 8439) and XChaCha20-Poly1305, in constant time from servers down to
//! microcontrollers whose multipliers leak. The code is unaudited.
//!
//! | type | key | nonce | tag | use |
//! | --- | --- | --- | --- | --- |
//! | [`ChaCha20Poly1305`] | 32 | 12 | 16 | with nonces from a counter |
//! | [`XChaCha20Poly1305`] | 32 | 24 | 16 | with random nonces |
//! | [`ChaCha20`], [`XChaCha20`] | 32 | 12, 24 | **none** | [as a part of a protocol](#stream-ciphers) |
//!
//! Sizes are in bytes. **Never repeat a nonce under one key.**
//!
//! ```
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! use bitlane_chacha20poly1305::aead::{Aead, Generate, KeyInit, Payload};
//! use bitlane_chacha20poly1305::{Key, XChaCha20Poly1305, XNonce};
//!
//! let cipher = XChaCha20Poly1305::new(&Key::generate());
//! let nonce = XNonce::generate();
//!
//! let sealed = cipher.encrypt(&nonce, Payload { msg: b"secret", aad: b"header" })?;
//! let opened = cipher.decrypt(&nonce, Payload { msg: &sealed, aad: b"header" })?;
//! assert_eq!(opened, b"secret");
//!
//! assert!(cipher.decrypt(&nonce, Payload { msg: &sealed, aad: b"forged" }).is_err());
//! # }
//! # Ok::<(), bitlane_chacha20poly1305::Error>(())
//! ```
//!
//! Without an allocator, work in place and keep the tag apart:
//!
//! ```
//! use bitlane_chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};
//!
//! let cipher = ChaCha20Poly1305::new(&[7; 32].into());
//! let nonce = [1; 12].into();
//!
//! let mut frame = *b"21.5 C";
//! let tag = cipher.encrypt_inout_detached(&nonce, b"", frame.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"", frame.as_mut_slice().into(), &tag)?;
//! assert_eq!(&frame, b"21.5 C");
//! # Ok::<(), bitlane_chacha20poly1305::Error>(())
//! ```
//!
//! # Wire format and errors
//!
//! The wire bytes are the ciphertext, as long as the message, and then the tag.
//!
//! A failed open returns [`Error`] and leaves zeros in the message's place. A message of more than
//! 2^38 - 64 bytes is refused unchanged, and so is a buffer that has no room for the tag or is too
//! short to hold one.
//!
//! # Security
//!
//! A repeated nonce reveals the XOR of the two messages, and allows forgeries under that nonce.
//! With random nonces of 12 bytes, seal at most 2^32 messages under one key. With 24 bytes the same
//! risk is reached only at 2^80. A ciphertext does not commit to its key.
//!
//! # Stream ciphers
//!
//! [`ChaCha20`] and [`XChaCha20`] start at block 0, and can seek to any of their 2^32 blocks of 64
//! bytes. The keystream never wraps. The `try_` methods refuse data or a position past its end, and
//! change nothing; the methods that cannot return an error panic. Neither type is `Clone`, since a
//! clone would repeat the keystream.
//!
//! # Backends
//!
//! `KeyInit::new` takes the first [`Backend`] that the CPU has, of `Avx512`, `Avx2`, `Ssse3`,
//! `Neon`, `Simd128` and `Portable`. `Neon` includes 32-bit Arm, under Linux and Android.
//!
//! Poly1305 multiplies secrets, and on some cores the time of a product depends on its operands. So
//! the target decides which products are used outside vectors:
//!
//! | target | products |
//! | --- | --- |
//! | x86_64, s390x, little-endian powerpc64 | 64 by 64 bits |
//! | aarch64, x86, WebAssembly, 32-bit Arm with hard floats (Cortex-M4F and up) | 32 by 32 bits |
//! | other 32-bit Arm from Armv6 on (Cortex-M0, M3, M23) | only those that fit in 32 bits |
//! | AVR with `MUL` | 8 by 8 bits |
//! | any other: ARM7, ARM9, AVR without `MUL`, MSP430, RISC-V | none: masked additions, which are slow |
//!
//! **An AVR without `MUL` needs Rust 1.95 or later.** Older compilers do not say whether a part has it,
//! and call a routine that leaks in its place. In WebAssembly, timing is up to the engine.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod chacha20;
mod fused;
mod key;
mod mode;
mod poly1305;
mod portable;
mod routines;
mod stream;
#[cfg(test)]
mod tests;
#[cfg(bitlane_twins)]
#[doc(hidden)]
pub mod twins;

pub use aead::{self, AeadCore, AeadInOut, Error, KeyInit, KeySizeUser, consts};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
#[cfg(feature = "cipher-04")]
pub use bitlane_support::cipher_04;
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};
pub use cipher;
pub use stream::{ChaCha20, XChaCha20};

use aead::array::Array;
use bitlane_support::{impl_aead, impl_key_init, secret::Secret};
use consts::{U12, U16, U24, U32};
use key::AeadKey;

/// A key: 32 bytes.
pub type Key = Array<u8, U32>;

/// A nonce of [`ChaCha20Poly1305`] and [`ChaCha20`]: 12 bytes.
pub type Nonce = Array<u8, U12>;

/// A nonce of [`XChaCha20Poly1305`] and [`XChaCha20`]: 24 bytes.
pub type XNonce = Array<u8, U24>;

/// A tag: 16 bytes.
pub type Tag = Array<u8, U16>;

/// ChaCha20-Poly1305, as in RFC 8439.
///
/// **Never repeat a nonce under one key.**
pub struct ChaCha20Poly1305(Secret<AeadKey<U12>>);
impl_key_init!(ChaCha20Poly1305, key: U32);
impl_aead!(ChaCha20Poly1305, nonce: U12, tag: U16);

/// XChaCha20-Poly1305, whose nonce is long enough to choose at random.
///
/// It is [`ChaCha20Poly1305`] under a key derived from the nonce, which costs one more block of
/// ChaCha20 for each message. Its bytes are those of libsodium's `xchacha20poly1305_ietf`.
///
/// **Never repeat a nonce under one key.**
pub struct XChaCha20Poly1305(Secret<AeadKey<U24>>);
impl_key_init!(XChaCha20Poly1305, key: U32);
impl_aead!(XChaCha20Poly1305, nonce: U24, tag: U16);
