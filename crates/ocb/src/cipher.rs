//! The block ciphers that OCB runs on.

use crate::mode::{self, L, Message};
use aead::{Key, KeySizeUser};
use bitlane_simd::{Block128, Selection, guard::Stack};
use bitlane_support::init::KeyCore;
use bitlane_support::seam::KeyOf;
use bitlane_support::seam::xex::{Xex128, XexJob, XexKey};

/// A block cipher for [`Ocb`](crate::Ocb): `Aes128`, `Aes192` or `Aes256` of `bitlane-aes`, or any
/// Camellia of `bitlane-camellia`. No other crate can implement this, and the items of its hidden
/// supertrait are not part of the API.
pub trait Cipher: KeySizeUser + Sealed {}

/// What stands behind [`Cipher`]. **Internal: any release may change it.**
///
/// No implementation is generic, so the work is compiled in this crate and not in the user's.
#[doc(hidden)]
pub trait Sealed: KeySizeUser + Clone {
    /// A [`Keys`].
    type Keys: Clone + Send + Sync;
    /// The cipher's [`KeyCore::Selection`].
    type Selection: Selection;
    /// What OCB over this cipher is called.
    const OCB_NAME: &str;
    /// The cipher's [`KeyCore::STACK`].
    const STACK: Stack;

    /// As in [`KeyCore`].
    fn blank(isa: Self::Selection) -> Self::Keys;

    /// Runs the key schedule, and derives [`L`].
    fn expand(keys: &mut Self::Keys, key: &Key<Self>);

    /// As in [`KeyCore`].
    fn selection(keys: &Self::Keys) -> Self::Selection;

    /// Encrypts or decrypts, and returns the whole tag.
    fn crypt(keys: &Self::Keys, message: &mut Message<'_>) -> Block128;
}

/// A cipher's expanded key, and what OCB derives from it. It has no methods, so it gives out neither.
#[derive(Clone)]
pub struct Keys<K> {
    cipher: K,
    l: L,
}

struct Job<'a, 'b>(&'a L, &'a mut Message<'b>);

impl XexJob<1> for Job<'_, '_> {
    type Output = Block128;

    #[inline(always)]
    fn run(&mut self, [cipher]: &[impl Xex128; 1]) -> Block128 {
        mode::crypt(cipher, self.0, self.1)
    }
}

macro_rules! ciphers {
    ($($name:literal: $public:ty),+) => {$(
        impl Cipher for $public {}

        impl Sealed for $public {
            type Keys = Keys<KeyOf<Self>>;
            type Selection = <KeyOf<Self> as KeyCore>::Selection;
            const OCB_NAME: &str = $name;
            const STACK: Stack = KeyOf::<Self>::STACK;

            #[inline(always)]
            fn blank(isa: Self::Selection) -> Self::Keys {
                Keys { cipher: KeyCore::blank(isa), l: L::BLANK }
            }

            fn expand(keys: &mut Self::Keys, key: &Key<Self>) {
                keys.cipher.expand(key);
                keys.l.derive(&keys.cipher);
            }

            #[inline(always)]
            fn selection(keys: &Self::Keys) -> Self::Selection {
                keys.cipher.selection()
            }

            fn crypt(keys: &Self::Keys, message: &mut Message<'_>) -> Block128 {
                XexKey::run([&keys.cipher], &mut Job(&keys.l, message))
            }
        }
    )+};
}

#[cfg(feature = "aes")]
ciphers! {
    "Aes128Ocb": bitlane_aes::Aes128,
    "Aes192Ocb": bitlane_aes::Aes192,
    "Aes256Ocb": bitlane_aes::Aes256
}

#[cfg(feature = "camellia")]
ciphers! {
    "Camellia128Ocb": bitlane_camellia::Camellia128,
    "Camellia192Ocb": bitlane_camellia::Camellia192,
    "Camellia256Ocb": bitlane_camellia::Camellia256
}
