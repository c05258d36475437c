//! COLM v1, the CAESAR portfolio's second choice for defence in depth, in constant time on every
//! CPU. It is two layers of AES-128 with a linear mix between. The code is unaudited.
//!
//! | type | intermediate tags | use |
//! | --- | --- | --- |
//! | [`Colm127`] | 16 bytes after each 2032 | any message, and verified streaming |
//! | [`Colm0`] | none | **forgeable over 2048 bytes**: only to interoperate, or for short messages |
//!
//! The key has 16 bytes and the nonce 8. If you need neither COLM itself nor streaming, Deoxys-II
//! (`bitlane::deoxys`) has stronger claims and a nonce long enough to choose at random.
//!
//! ```
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! use bitlane_colm::aead::{Aead, Generate, KeyInit};
//! use bitlane_colm::{Colm127, Key};
//!
//! let cipher = Colm127::new(&Key::<Colm127>::generate());
//! let nonce = 1u64.to_be_bytes().into(); // the number of the message
//!
//! let mut wire = vec![0; Colm127::wire_len(5000).unwrap()];
//! cipher.seal_into(&nonce, b"", &[b'x'; 5000], &mut wire)?;
//! assert_eq!(cipher.decrypt(&nonce, wire.as_slice())?, [b'x'; 5000]);
//! # }
//! # Ok::<(), bitlane_colm::Error>(())
//! ```
//!
//! | to seal and open | use |
//! | --- | --- |
//! | in a `Vec` or another `Buffer` | `Aead`, or `encrypt_in_place` and `decrypt_in_place` |
//! | from slice to slice | [`Colm::seal_into`], [`Colm::open_into`] |
//! | with the last 16 bytes apart | the detached methods: **for `TAU > 0`, up to `16 * TAU` bytes** |
//! | piece by piece | [`Sealer`], [`Opener`]; with the feature `std`, `Writer` and `Reader` |
//!
//! # Wire format and errors
//!
//! A *segment* is `16 * TAU` bytes of the message; the last may be shorter. On the wire each is 16
//! bytes longer. With `TAU = 0` the whole message is one segment.
//!
//! A wrong tag, bad padding and an impossible length all give the same [`Error`], and zeros in the
//! message's place. A buffer without room for the tags, or too short to hold one, is refused
//! unchanged.
//!
//! `encrypt_in_place` makes that room before it seals, and a `Vec` that has to grow may leave a copy
//! of the message in freed memory. **`Aead::encrypt` reserves room for one tag only, so past one
//! segment it always grows.** Where that matters, reserve [`Colm::wire_len`] yourself, or use
//! [`Colm::seal_into`].
//!
//! # Security
//!
//! - The designers claim 64-bit confidentiality and integrity, with or without repeated nonces, and
//!   128 bits against key recovery. Keep one key under 2^48 blocks, where an attacker's advantage is
//!   near 2^-32. A message and its associated data must each be under 2^61 bytes.
//! - Random nonces start to repeat around 2^32 messages, so count instead. Under a repeated nonce and
//!   associated data, an observer sees how many leading blocks two messages share.
//! - **COLM0 has a practical forgery**; see [`Colm0`]. It is reported not to work for `TAU` from 1 to
//!   127, whose tags check the mix before 129 blocks have passed. A larger `TAU` does not compile.
//! - Do not assume that a ciphertext commits to its key.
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
//!
//! # Backends
//!
//! Those of `bitlane-aes`. With AES instructions, long messages run at full speed for `TAU` = 0 or
//! above 24, and with AVX-512 above 48; shorter intervals are slower.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

mod backend;
mod key;
mod lengths;
mod mask;
mod mix;
mod one_shot;
mod state;
mod stream;

pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, consts};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::{Backend, BackendInit};
pub use stream::{Opener, Progress, Sealer, StreamError};
#[cfg(feature = "std")]
pub use stream::{Reader, Writer};

use bitlane_support::impl_key_init;
use consts::{U8, U16};
use key::IntervalKey;

/// A nonce: 8 bytes.
pub type Nonce = aead::array::Array<u8, U8>;

/// The last 16 bytes of the wire.
pub type Tag = aead::array::Array<u8, U16>;

/// COLM without intermediate tags. **It has a practical forgery for messages over 2048 bytes.**
///
/// Given the ciphertexts of two messages that share their first 2064 bytes, even under different
/// nonces, a fixed mixture of their blocks is always accepted ("Two-Query Nonce-Respecting Forgeries
/// on COLM0", 2026; not peer reviewed, but our tests reproduce it). Use this type only to
/// interoperate, or for messages of at most 2048 bytes. Otherwise take [`Colm127`], or Deoxys-II from
/// `bitlane::deoxys`.
pub type Colm0 = Colm<0>;

/// COLM with an intermediate tag after every 127 blocks.
pub type Colm127 = Colm<127>;

/// COLM with an intermediate tag after every `TAU` blocks of 16 bytes, or with none for `TAU = 0`.
///
/// Take [`Colm127`], and **read the warning on [`Colm0`]** before choosing that. A `TAU` above 127
/// would let the same forgery through, and does not compile:
///
/// ```compile_fail,E0080
/// use bitlane_colm::{Colm, KeyInit};
/// let cipher = Colm::<128>::new(&[7; 16].into());
/// ```
#[derive(Clone)]
pub struct Colm<const TAU: usize>(IntervalKey<TAU>);
impl_key_init!([const TAU: usize] Colm<TAU>, key: U16);

impl<const TAU: usize> Colm<TAU> {
    /// The length that a message has on the wire. `None` from 2^61 bytes, or if `usize` overflows.
    ///
    /// ```
    /// # use bitlane_colm::Colm127;
    /// assert_eq!(Colm127::wire_len(2032), Some(2048));
    /// assert_eq!(Colm127::wire_len(2033), Some(2065));
    /// ```
    pub const fn wire_len(message_len: usize) -> Option<usize> {
        lengths::wire_len(IntervalKey::<TAU>::TAU, message_len)
    }

    /// The inverse of [`Self::wire_len`]. `None` if no message has this wire length.
    ///
    /// ```
    /// # use bitlane_colm::Colm127;
    /// assert_eq!(Colm127::message_len(2065), Some(2033));
    /// assert_eq!(Colm127::message_len(2064), None);
    /// ```
    pub const fn message_len(wire_len: usize) -> Option<usize> {
        lengths::message_len(IntervalKey::<TAU>::TAU, wire_len)
    }

    /// Starts to seal a message piece by piece. The sealer has its own copy of the key.
    pub fn sealer(&self, nonce: &Nonce, associated_data: &[u8]) -> Sealer {
        Sealer::new(
            &self.0.key,
            self.0.key.start(TAU, &nonce.0, associated_data),
        )
    }

    /// Starts to open a message piece by piece. The opener has its own copy of the key.
    ///
    /// With `TAU = 0` nothing is verified before the end, so this does not compile:
    ///
    /// ```compile_fail,E0080
    /// use bitlane_colm::{Colm0, KeyInit};
    /// let opener = Colm0::new(&[7; 16].into()).opener(&[0; 8].into(), b"");
    /// ```
    pub fn opener(&self, nonce: &Nonce, associated_data: &[u8]) -> Opener {
        const {
            assert!(
                TAU > 0,
                "COLM0 has no intermediate tags, and so no streaming opener"
            )
        };
        Opener::new(
            &self.0.key,
            self.0.key.start(TAU, &nonce.0, associated_data),
        )
    }
}
