//! COLM, an AEAD that can verify a stream as it arrives, in constant time. The code is unaudited.
//!
//! COLM v1 is the CAESAR portfolio's second choice for defence in depth. It is two layers of AES-128
//! with a linear mix between them. Unless you need COLM itself, use Deoxys-II (`bitlane-deoxys`), which
//! has stronger claims and a nonce long enough to choose at random, or `bitlane-chunked` for streams.
//!
//! | type | key | nonce | tags | use it for |
//! | --- | --- | --- | --- | --- |
//! | [`Colm127`] | 16 | 8 | 16 for each 2032 of the message | any message, and verified streaming |
//! | [`Colm0`] | 16 | 8 | 16 | messages of at most 2048 bytes; it refuses longer ones |
//!
//! Sizes are in bytes.
//!
#![doc = example::aead!(Colm127, counter)]
//!
//! | to seal and open | use |
//! | --- | --- |
//! | in a `Vec` or another `Buffer` | `Aead`, or `encrypt_in_place` and `decrypt_in_place` |
//! | from slice to slice | [`Colm::seal_into`], [`Colm::open_into`] |
//! | with the last 16 bytes apart | the detached methods, which take **at most one segment** |
//! | piece by piece | [`Sealer`], [`Opener`]; with the feature `std`, `Writer` and `Reader` |
//!
//! # Wire format and errors
//!
//! [`Colm<TAU>`](Colm) cuts a message into *segments* of `16 * TAU` bytes, of which the last may be
//! shorter. Sealing makes each segment 16 bytes longer. With `TAU = 0` the whole message is one segment.
//!
//! A wrong tag, bad padding and an impossible length all give the same [`Error`], and leave zeros in the
//! message's place. A buffer that has no room for the tags, is too short to hold one, or is past the
//! length limit is refused unchanged.
//!
//! `encrypt_in_place` lets a buffer grow only once it holds no plaintext. Until then it keeps the end of
//! the output in temporary storage, which is about as large as the intermediate tags. For COLM127 that
//! is on the stack for messages of up to 64 KiB (8 KiB on a microcontroller), and on the heap for longer
//! ones. Without the feature `alloc`, those take three passes instead. [`Colm::seal_into`] needs no such
//! storage, and is the fastest.
//!
//! # Security
//!
//! - The designers claim 64-bit confidentiality and integrity, with or without repeated nonces, and
//!   128 bits against key recovery. Keep one key under 2^48 blocks, where an attacker's advantage is
//!   near 2^-32. A message and its associated data must each be under 2^61 bytes.
//! - Random nonces start to repeat around 2^32 messages, so use a counter. Under a repeated nonce and
//!   associated data, an observer sees how many leading blocks two messages share.
//! - Do not assume that a ciphertext commits to its key.
//!
//! # The forgery on COLM0
//!
//! Take two ciphertexts under **different** nonces, whose messages share their first 129 blocks (2064
//! bytes), or in a variant their first 128. A fixed mixture of their blocks is then accepted, always
//! if the last block is whole. Another variant applies under a repeated nonce. The cause is that the
//! difference between the two states of the mix only doubles from block to block, so that 129 such
//! differences cancel through the field's polynomial.
//!
//! The source is "Two-Query Nonce-Respecting Forgeries on COLM0" (2026). It is not peer reviewed, but
//! our tests reproduce the first attack. Every variant needs a message of at least 129 blocks, so
//! [`Colm0`] stops at 128. It is reported not to work for `TAU` from 1 to 127, whose tags check the mix
//! sooner. The feature `hazmat` adds `hazmat::Colm0Unlimited`, the designers' COLM0 at any length.
//!
//! # Other implementations
//!
//! [`Colm0`] gives the bytes of the designers' code in SUPERCOP. [`Colm127`] follows the published
//! algorithm, and **matches neither of SUPERCOP's two**, which disagree with each other at every length:
//!
//! - `colm127v1/ref`, the source of SUPERCOP's checksum, doubles the mask of the nonce and the
//!   associated data once too often, unlike the designers' other code. It also writes no tag after
//!   the 32nd. Our test vectors come from it with those two faults corrected.
//! - `colm127v1/aesni4` computes our blocks and tags, but writes each tag up to three blocks late. It
//!   agrees with us up to 2048 bytes, and above that failed to open its own output.
//!
//! The designers recommend only `TAU` = 0 and 127. Other intervals extend COLM127's parameter block
//! in the obvious way, but nobody publishes vectors for them.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod block;
mod fused;
mod growing;
#[cfg(feature = "hazmat")]
pub mod hazmat;
mod key;
mod mode;
mod one_shot;
mod position;
mod stream;

#[doc(no_inline)]
pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};
pub use stream::{Opener, Progress, Sealer, StreamError};
#[cfg(feature = "std")]
pub use stream::{Reader, Writer};

use bitlane_support::{impl_key_init, secret::Secret};
use consts::{U8, U16};
use key::VariantKey;
use one_shot::impl_one_shot;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_colm"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::colm"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// A nonce: 8 bytes.
pub type Nonce = aead::array::Array<u8, U8>;

/// A tag: the last 16 bytes of a sealed message.
pub type Tag = aead::array::Array<u8, U16>;

/// COLM0, for messages of **at most 2048 bytes**, with a 16-byte key, an 8-byte nonce and a 16-byte
/// tag.
///
/// It has no intermediate tags. Longer messages [could be forged](crate#the-forgery-on-colm0), so
/// every method refuses them, in both directions, and writes nothing. For those use [`Colm127`].
///
#[doc = example::aead!(Colm0, counter)]
pub type Colm0 = Colm<0>;

/// COLM127, with a 16-byte key, an 8-byte nonce and a 16-byte tag for each 2032 bytes of the
/// message.
///
#[doc = example::aead!(Colm127, counter)]
///
/// The tags of a long message take more than 16 bytes, so ask for the lengths:
///
/// ```
#[doc = example::import!("Colm127")]
///
/// assert_eq!(Colm127::wire_len(2032), Some(2048));
/// assert_eq!(Colm127::wire_len(2033), Some(2065));
/// assert_eq!(Colm127::message_len(2065), Some(2033));
/// assert_eq!(Colm127::message_len(2064), None);
/// ```
pub type Colm127 = Colm<127>;

/// COLM with an intermediate tag after every `TAU` blocks of 16 bytes, or with none for `TAU = 0`.
///
/// The key has 16 bytes, the nonce 8 and each tag 16. Use [`Colm127`], which has an example. With AES
/// instructions, long messages are slower for a `TAU` from 1 to 24, or to 48 with AVX-512.
///
/// A `TAU` above 127 would let [the forgery](crate#the-forgery-on-colm0) through, and does not compile:
///
/// ```compile_fail,E0080
#[doc = example::import!("{Colm, KeyInit}")]
/// let cipher = Colm::<128>::new(&[7; 16].into());
/// ```
pub struct Colm<const TAU: usize>(Secret<VariantKey<TAU, true>>);
impl_key_init!([const TAU: usize] Colm<TAU>, key: U16);
impl_one_shot!([const TAU: usize] Colm<TAU>, VariantKey<TAU, true>);

impl<const TAU: usize> Colm<TAU> {
    const STREAM_TAU: usize = {
        assert!(TAU > 0, "COLM0 has no streams: take COLM127");
        TAU
    };

    /// Starts to seal a message piece by piece. The sealer has its own copy of the key.
    ///
    /// A stream cannot know whether it will keep to the limit of [`Colm0`], so this does not compile:
    ///
    /// ```compile_fail,E0080
    #[doc = example::import!("{Colm0, KeyInit}")]
    /// let sealer = Colm0::new(&[7; 16].into()).sealer(&[0; 8].into(), b"");
    /// ```
    #[inline(never)]
    pub fn sealer(&self, nonce: &Nonce, associated_data: &[u8]) -> Sealer {
        Sealer::new(&self.0.key, Self::STREAM_TAU, nonce, associated_data)
    }

    /// Starts to open a message piece by piece. The opener has its own copy of the key.
    ///
    /// With `TAU = 0` nothing is verified before the end, so this does not compile:
    ///
    /// ```compile_fail,E0080
    #[doc = example::import!("{Colm0, KeyInit}")]
    /// let opener = Colm0::new(&[7; 16].into()).opener(&[0; 8].into(), b"");
    /// ```
    #[inline(never)]
    pub fn opener(&self, nonce: &Nonce, associated_data: &[u8]) -> Opener {
        Opener::new(&self.0.key, Self::STREAM_TAU, nonce, associated_data)
    }
}
