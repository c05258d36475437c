//! SUNDAE (Banik, Bogdanov, Luykx and Tischhauser, ToSC 2018): authenticated encryption for small
//! devices that survives repeated nonces, in constant time on every CPU. The code is unaudited.
//!
//! | type | feature | nonce bytes | defined by |
//! | --- | --- | --- | --- |
//! | `SundaeGift96` | `gift` | 12 | SUNDAE-GIFT v1.0, as its primary member |
//! | `SundaeGift0`, `SundaeGift64`, `SundaeGift128` | `gift` | 0, 8, 16 | SUNDAE-GIFT v1.0 |
//! | `SundaeAes0`, `SundaeAes96` | `aes` | 0, 12 | [this crate alone](#other-implementations) |
//!
//! Keys and tags have 16 bytes. **The tag comes first on the wire**, and cannot be truncated. Both
//! features are on by default, and neither compiles the other's cipher.
//!
//! ```
//! # #[cfg(all(feature = "gift", feature = "alloc", feature = "getrandom"))] {
//! use bitlane_sundae::aead::{Aead, Generate, KeyInit};
//! use bitlane_sundae::{Key, Nonce, SundaeGift96};
//!
//! let cipher = SundaeGift96::new(&Key::<SundaeGift96>::generate());
//! let nonce = Nonce::<SundaeGift96>::generate();
//!
//! let wire = cipher.encrypt(&nonce, b"21.5 C".as_slice())?;
//! assert_eq!(cipher.decrypt(&nonce, wire.as_slice())?, b"21.5 C");
//! # }
//! # Ok::<(), bitlane_sundae::Error>(())
//! ```
//!
//! A failed open gives an [`Error`] and zeros in the message's place. A buffer without room for the
//! tag, or too short to hold one, is refused unchanged.
//!
//! # Many messages at once
//!
//! Within a message each block waits for the one before, which leaves most of a CPU idle.
//! [`AeadBatch`] sorts messages by length, and runs up to 16 of like length side by side. Give it all
//! that you have: a handful gains little or nothing. Thousands of short frames go several times
//! as fast as single calls, SUNDAE-GIFT's most of all. `docs/performance.md` has the figures.
//!
//! ```
//! # #[cfg(feature = "gift")] {
//! use bitlane_sundae::{AeadBatch, BatchMessage, KeyInit, SundaeGift0, Tag};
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
//! A batch runs on the backend of one of its keys; keys on other backends get the right bytes, but
//! perhaps no faster. Without AES instructions, SUNDAE-AES gains only if all messages share a key.
//!
//! # Security
//!
//! - SUNDAE-GIFT was a second-round candidate in NIST's lightweight competition. It is no standard.
//! - The designers' proof holds up to the birthday bound: after q calls of the block cipher under
//!   one key, forgery attempts included, an attacker's advantage is of the order of q^2 / 2^128.
//!   A block of a message takes two calls. **Keep one key under 2^50 bytes**, where the advantage is
//!   of the order of 2^-34. Nothing here counts them, and no single length is limited.
//! - A repeated nonce, or none, reveals only whether nonce, associated data and message were all
//!   repeated. That still tells much if messages are few or can be guessed. Lengths are not hidden.
//! - **Unverified plaintext must never be released** (Chang et al., ToSC 2019). It shows the block
//!   cipher's output on an input of the sender's choice, which is enough to forge and to decrypt
//!   everything under that key. So there is no streaming, and **a key must serve nothing else**.
//! - GIFT's designers make no related-key claim, so keys must be independent and random. Do not
//!   assume that a ciphertext commits to its key.
//!
//! # Other implementations
//!
//! The GIFT types give all 4 x 1089 known answers of the NIST submission.
//!
//! **No outside vector backs the AES types.** They are SUNDAE-GIFT's mode, byte for byte, over
//! AES-128, and our vectors come from the designers' mode code linked to OpenSSL's AES. Do not expect
//! them to interoperate with anything else that is called SUNDAE-AES: the one other public
//! implementation that we found orders its bytes differently, doubles differently and sends the tag last.
//!
//! # Backends
//!
//! Those of `bitlane-gift` and of `bitlane-aes`.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![cfg_attr(not(any(feature = "aes", feature = "gift")), allow(unused))]

mod batch;
#[cfg(feature = "aes")]
mod fused;
mod key;
mod last_block;
mod mode;
mod runner;

pub use aead::{self, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, consts};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};

use bitlane_support::{impl_aead, impl_key_init, secret::Secret};
use consts::{U0, U12, U16};
use key::Member;

/// A tag: the first 16 bytes of the wire.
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
    /// SUNDAE-GIFT without a nonce: equal inputs give equal wires.
    SundaeGift0: "gift", bitlane_gift::GiftB128, U0
}
member! {
    /// SUNDAE-GIFT with a nonce of 8 bytes.
    SundaeGift64: "gift", bitlane_gift::GiftB128, consts::U8
}
member! {
    /// SUNDAE-GIFT with a nonce of 12 bytes: the primary member.
    SundaeGift96: "gift", bitlane_gift::GiftB128, U12
}
member! {
    /// SUNDAE-GIFT with a nonce of 16 bytes.
    SundaeGift128: "gift", bitlane_gift::GiftB128, U16
}
member! {
    /// SUNDAE over AES-128 without a nonce: equal inputs give equal wires.
    /// [No outside vector](crate#other-implementations) backs it.
    SundaeAes0: "aes", fused::Aes128, U0
}
member! {
    /// SUNDAE over AES-128 with a nonce of 12 bytes.
    /// [No outside vector](crate#other-implementations) backs it.
    SundaeAes96: "aes", fused::Aes128, U12
}
