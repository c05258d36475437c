//! LightMAC, a parallel MAC and PRF over a block cipher, in constant time. The code is unaudited.
//!
//! | type | key | tag | counter | message bytes in each block | a message is shorter than | feature |
//! | --- | --- | --- | --- | --- | --- | --- |
//! | [`LightMacAes128`] | 32 | 16 | 8 | 8 | 2<sup>67</sup> bytes | `aes` |
//! | [`LightMacAes128S32`] | 32 | 16 | 4 | 12 | 48 GiB | `aes` |
//! | [`LightMacGift128`] | 32 | 16 | 8 | 8 | 2<sup>67</sup> bytes | `gift` |
//!
//! Sizes are in bytes. [`LightMac`] takes other counters, and [`CipherEngine`] other ciphers.
//!
#![cfg_attr(feature = "aes", doc = example::mac!(LightMacAes128))]
//!
//! The methods of [`Mac`] that reset keep the expanded keys, so they are the fastest for many messages.
//!
//! # Security
//!
//! - LightMAC is by Luykx, Preneel, Tischhauser and Yasuda (FSE 2016). Its security bound does not depend
//!   on the length of the messages.
//! - A key is two keys of the cipher, which must be **independent and random**. Never repeat one
//!   key in both halves. Use a key with one cipher, one counter width and one tag length only.
//! - After Q messages of any lengths, an attacker's advantage is about Q<sup>2</sup>/2<sup>n</sup>
//!   for n-bit blocks, plus that against the cipher. To keep it near 2<sup>-32</sup>, give a key at
//!   most **2<sup>48</sup> messages, or only 2<sup>16</sup> if the cipher has 64-bit blocks**.
//!   The library does not count them for you. The limit matters, since two messages of one length with
//!   equal tags lead to further forgeries.
//! - With t-bit tags, v attempts at forgery add about v/2<sup>t</sup>.
//! - There is no nonce: equal messages have equal tags, and a tag does not stop a replay.
//! - A message past the [length limit](LightMac#length-limit) has no tag.
//!
//! # Other implementations
//!
//! This crate matches the designers' reference code in C. It has not been compared with ISO/IEC 29192-6,
//! which also specifies LightMAC. The designers' Go code computes another function.
//!
//! Their published vectors use PRESENT-128 and an 8-bit counter, and are checked through
//! [`CipherEngine`]. **The three types above have no published vectors**: their known answers were
//! computed with the designers' C code and with an independent model.
//!
//! No vector has a truncated tag. The designers' code keeps the first bytes, as
//! [`Mac::verify_truncated_left`] does, but others may keep the last. Use whole tags between
//! implementations, and never let the sender choose a tag's length.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod engine;
mod fused;
mod mode;
mod traits;

pub use bitlane_support::{Backend, BackendInit};
#[doc(no_inline)]
pub use digest::{self, KeyInit, Mac};
#[cfg(feature = "aes")]
pub use engine::aes::Aes128Engine;
#[cfg(feature = "gift")]
pub use engine::gift::Gift128Engine;
pub use engine::{any_cipher::CipherEngine, sealed::Engine};
pub use mode::MessageTooLong;

use bitlane_support::{guard, guard::Stack, secret::Secret};
use engine::sealed::HalfKey;
use mode::State;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_lightmac"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::lightmac"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
    pub use digest;
}

/// LightMAC over AES-128, with a 32-byte key, a 16-byte tag and an 8-byte counter. Needs the
/// feature `aes`.
///
#[doc = example::mac!(LightMacAes128)]
#[cfg(feature = "aes")]
pub type LightMacAes128 = LightMac<Aes128Engine, 8>;

/// LightMAC over AES-128, with a 32-byte key, a 16-byte tag and a 4-byte counter. Needs the feature
/// `aes`.
///
/// It is 1.5 times as fast as [`LightMacAes128`], but a message must be shorter than 48 GiB.
///
#[doc = example::mac!(LightMacAes128S32)]
#[cfg(feature = "aes")]
pub type LightMacAes128S32 = LightMac<Aes128Engine, 4>;

/// LightMAC over GIFT-128, with a 32-byte key, a 16-byte tag and an 8-byte counter. Needs the
/// feature `gift`.
///
/// The cipher is GIFT-128, and not GIFTb-128.
///
#[doc = example::mac!(LightMacGift128)]
#[cfg(feature = "gift")]
pub type LightMacGift128 = LightMac<Gift128Engine, 8>;

/// LightMAC over the cipher of `E`. The key is two keys of the cipher, and the tag is one block.
///
/// [`CipherEngine`] has an example. Any split of a message into updates gives the same tag.
///
/// The counter takes 1 to 8 bytes of each block, and at most half of it. Other widths fail to build:
///
/// ```compile_fail,E0080
#[doc = example::import!("{CipherEngine, KeyInit, LightMac}")]
/// # use bitlane_gift::Gift64;
///
/// LightMac::<CipherEngine<Gift64>, 5>::new(&[0; 32].into());
/// ```
///
/// # Length limit
///
/// With blocks of b bytes and a counter of c, a message must be shorter than
/// (b - c) * 256<sup>c</sup> bytes. An update that would reach that length spoils the whole message.
/// From then until a reset:
///
/// - [`try_update`](Self::try_update) and the `verify` methods return an error;
/// - [`Mac::update`] and the `finalize` methods, which cannot, **panic**.
///
/// Use `try_update` wherever someone else chooses the length.
///
/// # In a box
///
/// [`Mac::finalize`] and the like take `self`, and a move out of a `Box` would leave the keys in
/// freed memory. So with the default feature `alloc`, `Box<LightMac>` implements the traits too, and
/// is wiped in place.
pub struct LightMac<E: Engine, const COUNTER_BYTES: usize>(Secret<Parts<E, COUNTER_BYTES>>);

bitlane_support::impl_clone!([E: Engine + Clone, const S: usize] LightMac<E, S>);

#[derive(Clone)]
struct Parts<E: Engine, const COUNTER_BYTES: usize> {
    /// The key for the chunks of the message.
    k1: E,
    /// The key for their sum.
    k2: E,
    state: State<E, COUNTER_BYTES>,
}

impl<E: Engine, const COUNTER_BYTES: usize> LightMac<E, COUNTER_BYTES> {
    /// Expands K₁ and K₂ in their final place, in the room that `reserve` makes for each.
    #[inline(always)]
    fn with_keys(pair: &[u8], reserve: impl Fn(HalfKey<'_>) -> E) -> Self {
        let [k1, k2] = HalfKey::both(pair);
        Self(Secret::build(|slot| {
            guard!(Stack::KEY_SCHEDULE.beneath(E::STACK), {
                let parts = slot.write(Parts {
                    k1: reserve(k1),
                    k2: reserve(k2),
                    state: State::new(),
                });
                parts.k1.expand(k1);
                parts.k2.expand(k2);
                parts
            })
        }))
    }

    /// Appends `data` to the message, like [`Mac::update`] but without its panic.
    ///
    /// # Errors
    ///
    /// If the message has reached the [length limit](Self#length-limit), in this call or an earlier
    /// one. Then neither it nor any part of it gets a tag.
    pub fn try_update(&mut self, data: &[u8]) -> Result<(), MessageTooLong> {
        let parts = &mut *self.0;
        guard!(E::STACK, parts.state.update(&parts.k1, data))
    }
}
