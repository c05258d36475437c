//! ChaCha20-Poly1305 (RFC 8439) and XChaCha20-Poly1305, in constant time. The code is unaudited.
//!
//! | type | key | nonce | tag | use it |
//! | --- | --- | --- | --- | --- |
//! | [`ChaCha20Poly1305`] | 32 | 12 | 16 | with nonces from a counter |
//! | [`XChaCha20Poly1305`] | 32 | 24 | 16 | with random nonces |
//! | [`ChaCha20`], [`XChaCha20`] | 32 | 12, 24 | **none** | [as a part of a protocol](#stream-ciphers) |
//!
//! Sizes are in bytes. **Never repeat a nonce under one key.**
//!
#![doc = example::aead!(XChaCha20Poly1305)]
//!
//! Without an allocator, work in place and keep the tag apart:
//!
//! ```
#![doc = example::import!("{AeadInOut, ChaCha20Poly1305, KeyInit}")]
//!
//! let cipher = ChaCha20Poly1305::new(&[7; 32].into()); // In real use, a random key.
//! let nonce = [1; 12].into(); // A new one for each message.
//!
//! let mut frame = *b"21.5 C";
//! let tag = cipher.encrypt_inout_detached(&nonce, b"header", frame.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"header", frame.as_mut_slice().into(), &tag)?;
//! assert_eq!(&frame, b"21.5 C");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Wire format and errors
//!
//! A sealed message is the ciphertext, which is as long as the message, and then the tag.
//!
//! If a message is not authentic, decryption returns [`Error`] and leaves zeros in its place. A buffer
//! that has no room for the tag, or is too short to hold one, is refused unchanged. So is a message of
//! more than 2^38 - 64 bytes.
//!
//! # Security
//!
//! - A repeated nonce reveals the XOR of the two messages, and allows forgeries under that nonce.
//! - With random nonces of 12 bytes, seal at most 2^32 messages under one key. With 24 bytes the same
//!   risk is reached only at 2^80.
//! - A ciphertext does not commit to its key.
//!
//! Poly1305 multiplies secrets only on targets that promise a fixed time for it. Elsewhere it takes a
//! slower form. The section "Multipliers" of `docs/embedded.md` in the repository lists the targets.
//! **An AVR without `MUL` needs Rust 1.95 or later.**
//!
//! # Stream ciphers
//!
//! [`ChaCha20`] and [`XChaCha20`] start at block 0, and can seek to any of their 2^32 blocks of 64
//! bytes. The keystream never wraps. The `try_` methods refuse data or a position past its end, and
//! change nothing. The methods that cannot return an error panic instead. Neither type is `Clone`,
//! since a clone would repeat the keystream.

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

#[doc(no_inline)]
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

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_chacha20poly1305"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::chacha20poly1305"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// A key: 32 bytes.
pub type Key = Array<u8, U32>;

/// A nonce of [`ChaCha20Poly1305`] and [`ChaCha20`]: 12 bytes.
pub type Nonce = Array<u8, U12>;

/// A nonce of [`XChaCha20Poly1305`] and [`XChaCha20`]: 24 bytes.
pub type XNonce = Array<u8, U24>;

/// A tag: 16 bytes.
pub type Tag = Array<u8, U16>;

/// ChaCha20-Poly1305 (RFC 8439), with a 32-byte key, a 12-byte nonce and a 16-byte tag.
///
/// **Never repeat a nonce under one key.** Random nonces are safe for 2^32 messages.
///
#[doc = example::aead!(ChaCha20Poly1305)]
pub struct ChaCha20Poly1305(Secret<AeadKey<U12>>);
impl_key_init!(ChaCha20Poly1305, key: U32);
impl_aead!(ChaCha20Poly1305, nonce: U12, tag: U16);

/// XChaCha20-Poly1305, with a 32-byte key, a 24-byte nonce and a 16-byte tag.
///
/// **Never repeat a nonce under one key.** This nonce is long enough to choose at random.
///
/// It is [`ChaCha20Poly1305`] under a key derived from the nonce, which costs one more block of
/// ChaCha20 for each message. It gives the same bytes as libsodium's `xchacha20poly1305_ietf`.
///
#[doc = example::aead!(XChaCha20Poly1305)]
pub struct XChaCha20Poly1305(Secret<AeadKey<U24>>);
impl_key_init!(XChaCha20Poly1305, key: U32);
impl_aead!(XChaCha20Poly1305, nonce: U24, tag: U16);
