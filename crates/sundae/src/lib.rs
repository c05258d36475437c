//! SUNDAE, an AEAD for small devices that survives a repeated nonce, in constant time. The code is
//! unaudited.
//!
//! | type | key | nonce | tag | defined by |
//! | --- | --- | --- | --- | --- |
//! | `SundaeGift96` | 16 | 12 | 16 | SUNDAE-GIFT v1.0, as its primary member |
//! | `SundaeGift0`, `SundaeGift64`, `SundaeGift128` | 16 | 0, 8, 16 | 16 | SUNDAE-GIFT v1.0 |
//! | `SundaeAes0`, `SundaeAes96` | 16 | 0, 12 | 16 | [this crate alone](#other-implementations) |
//!
//! Sizes are in bytes. The GIFT types need the feature `gift` and the AES types the feature `aes`, which
//! the `bitlane` crate calls `sundae-gift` and `sundae-aes`. Both are on by default, and neither compiles
//! the other's cipher.
//!
#![cfg_attr(feature = "gift", doc = example::aead!(SundaeGift96))]
//!
//! # Wire format and errors
//!
//! **A sealed message starts with the tag**, which cannot be truncated. The ciphertext follows, and is as
//! long as the message.
//!
//! If a message is not authentic, decryption returns [`Error`] and leaves zeros in its place. A buffer
//! that has no room for the tag, or is too short to hold one, is refused unchanged.
//!
//! # Many messages at once
//!
//! Within a message each block waits for the one before, which leaves most of a CPU idle.
//! [`AeadBatch`] sorts messages by length, and runs up to 16 of similar length side by side. Give it all
//! the messages that you have, since a handful gains little or nothing. Thousands of short ones go
//! several times as fast as in single calls, above all with SUNDAE-GIFT.
//!
//! ```
//! # #[cfg(feature = "gift")] {
#![doc = example::import!("{AeadBatch, BatchMessage, KeyInit, SundaeGift0, Tag}")]
//!
//! let [hall, attic] = [[1; 16], [2; 16]].map(|key| SundaeGift0::new(&key.into()));
//! let (mut first, mut second) = (*b"21.5 C", *b"door open");
//! let [mut first_tag, mut second_tag] = [Tag::default(); 2];
//! let mut batch = [
//!     BatchMessage::new(&hall, (&[]).into(), b"hall", &mut first, &mut first_tag),
//!     BatchMessage::new(&attic, (&[]).into(), b"attic", &mut second, &mut second_tag),
//! ];
//! SundaeGift0::encrypt_batch(&mut batch);
//!
//! batch[1].buffer[0] ^= 1;
//! SundaeGift0::decrypt_batch(&mut batch);
//! assert!(batch[0].result.is_ok() && batch[1].result.is_err());
//! assert_eq!((&first, second), (b"21.5 C", [0; 9]));
//! # }
//! ```
//!
//! A batch runs on the backend of one of its keys. Keys on other backends get the right bytes, but
//! perhaps no faster. Without AES instructions, SUNDAE-AES gains only if all messages share a key.
//!
//! # Security
//!
//! - SUNDAE is by Banik, Bogdanov, Luykx and Tischhauser (ToSC 2018). SUNDAE-GIFT was a second-round
//!   candidate in NIST's lightweight competition, and is not a standard.
//! - The designers' proof holds up to the birthday bound: after q calls of the block cipher under
//!   one key, forgery attempts included, an attacker's advantage is of the order of q^2 / 2^128.
//!   A block of a message takes two calls. **Keep one key under 2^50 bytes**, where the advantage is
//!   of the order of 2^-34. The library does not count them, and does not limit a message's length.
//! - A repeated nonce, or none, reveals only whether nonce, associated data and message were all
//!   repeated. That still tells much if messages are few or can be guessed. Lengths are not hidden.
//! - **Unverified plaintext must never be released** (Chang et al., ToSC 2019). It shows the block
//!   cipher's output on an input of the sender's choice, which is enough to forge and to decrypt
//!   everything under that key. So there is no streaming, and **use a key for nothing else**.
//! - GIFT's designers make no related-key claim, so keys must be independent and random. Do not
//!   assume that a ciphertext commits to its key.
//!
//! # Other implementations
//!
//! The GIFT types give all 4 x 1089 known answers of the NIST submission.
//!
//! **The AES types have no outside test vectors.** They are SUNDAE-GIFT's mode, byte for byte, over
//! AES-128, and our vectors come from the designers' mode code linked to OpenSSL's AES. Do not expect
//! them to interoperate with anything else that is called SUNDAE-AES: the one other public
//! implementation that we found orders its bytes differently, doubles differently and sends the tag last.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![cfg_attr(not(any(feature = "aes", feature = "gift")), allow(unused))]

mod batch;
mod compact;
#[cfg(feature = "aes")]
mod fused;
mod key;
mod last_block;
mod mode;
mod runner;

#[doc(no_inline)]
pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, consts};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};

use bitlane_support::{impl_aead, impl_key_init, secret::Secret};
use consts::{U0, U12, U16};
use key::Member;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_sundae"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::sundae"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// A tag: the first 16 bytes of a sealed message.
pub type Tag = aead::array::Array<u8, U16>;

macro_rules! member {
    ($(#[$doc:meta])* $name:ident: $feature:literal, $cipher:ty, $nonce_size:ty) => {
        $(#[$doc])*
        #[cfg(feature = $feature)]
        pub struct $name(Secret<Member<$cipher, $nonce_size>>);

        #[cfg(feature = $feature)]
        const _: () = {
            impl_key_init!($name, key: U16);
            impl_aead!($name, nonce: $nonce_size, tag: U16, Prefix);
        };
    };
}

member! {
    /// SUNDAE-GIFT-0, with a 16-byte key, no nonce and a 16-byte tag. Needs the feature `gift` (in
    /// `bitlane`, `sundae-gift`).
    ///
    /// Equal messages with equal associated data give equal ciphertexts. The tag comes first in a
    /// sealed message.
    ///
    #[doc = example::aead!(SundaeGift0, no_nonce)]
    SundaeGift0: "gift", bitlane_gift::GiftB128, U0
}
member! {
    /// SUNDAE-GIFT-64, with a 16-byte key, an 8-byte nonce and a 16-byte tag. Needs the feature `gift`
    /// (in `bitlane`, `sundae-gift`).
    ///
    /// The tag comes first in a sealed message.
    ///
    #[doc = example::aead!(SundaeGift64, counter)]
    SundaeGift64: "gift", bitlane_gift::GiftB128, consts::U8
}
member! {
    /// SUNDAE-GIFT-96, with a 16-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature `gift`
    /// (in `bitlane`, `sundae-gift`).
    ///
    /// This is the primary member of SUNDAE-GIFT. The tag comes first in a sealed message.
    ///
    #[doc = example::aead!(SundaeGift96)]
    SundaeGift96: "gift", bitlane_gift::GiftB128, U12
}
member! {
    /// SUNDAE-GIFT-128, with a 16-byte key, a 16-byte nonce and a 16-byte tag. Needs the feature `gift`
    /// (in `bitlane`, `sundae-gift`).
    ///
    /// The tag comes first in a sealed message.
    ///
    #[doc = example::aead!(SundaeGift128)]
    SundaeGift128: "gift", bitlane_gift::GiftB128, U16
}
member! {
    /// SUNDAE over AES-128, with a 16-byte key, no nonce and a 16-byte tag. Needs the feature `aes` (in
    /// `bitlane`, `sundae-aes`).
    ///
    /// Equal messages with equal associated data give equal ciphertexts. It has [no outside test
    /// vectors](crate#other-implementations). The tag comes first in a sealed message.
    ///
    #[doc = example::aead!(SundaeAes0, no_nonce)]
    SundaeAes0: "aes", fused::Aes128, U0
}
member! {
    /// SUNDAE over AES-128, with a 16-byte key, a 12-byte nonce and a 16-byte tag. Needs the feature
    /// `aes` (in `bitlane`, `sundae-aes`).
    ///
    /// It has [no outside test vectors](crate#other-implementations). The tag comes first in a sealed
    /// message.
    ///
    #[doc = example::aead!(SundaeAes96)]
    SundaeAes96: "aes", fused::Aes128, U12
}
