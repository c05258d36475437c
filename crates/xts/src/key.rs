//! The two expanded keys, and the block ciphers that XTS runs on.

use crate::Error;
use crate::mode::{self, Batch, Sectors};
use bitlane_simd::{guard, guard::Stack};
use bitlane_support::init::KeyCore;
use bitlane_support::seam::KeyOf;
use bitlane_support::seam::xex::{Xex128, XexJob, XexKey};
use bitlane_support::verdict::{Choice, tags_match};
use cipher::array::{ArraySize, typenum::Sum};
use cipher::{Key, KeySizeUser};
use core::ops::Add;

/// A block cipher for [`Xts`](crate::Xts): `Aes128`, `Aes192` or `Aes256` of `bitlane-aes`, or any
/// Camellia of `bitlane-camellia`. No other crate can implement this, and the items of its hidden
/// supertrait are not part of the API.
pub trait Cipher: Sealed {}

/// What stands behind [`Cipher`]. **Internal: any release may change it.**
#[doc(hidden)]
pub trait Sealed: Clone {
    /// The bytes of `Key1 || Key2`.
    type BothKeysSize: ArraySize;
    /// An [`XtsKey`].
    type Keys: KeyCore<KeySize = Self::BothKeysSize> + Clone + Send + Sync;
    /// What XTS over this cipher is called.
    const XTS_NAME: &str;

    /// No implementation is generic, so the work is compiled in this crate and not in the user's.
    fn crypt(keys: &Self::Keys, sectors: &mut Sectors<'_>) -> Result<(), Error>;
}

/// `Key1`, which is for the data, and `Key2`, which is for the sectors' numbers.
#[derive(Clone)]
pub struct XtsKey<K> {
    key1: K,
    key2: K,
    equal: Choice,
}

impl<K: KeySizeUser<KeySize: Add<Output: ArraySize>>> KeySizeUser for XtsKey<K> {
    type KeySize = Sum<K::KeySize, K::KeySize>;
}

impl<K: KeyCore<KeySize: Add<Output: ArraySize>>> KeyCore for XtsKey<K> {
    type Selection = K::Selection;
    // With vectors, the mode runs in a frame that is measured.
    const STACK: Stack = Stack {
        vectors: K::STACK.vectors,
        integers: K::STACK.integers + 1536,
        small_core: 1792,
    };

    #[inline(always)]
    fn blank(isa: K::Selection) -> Self {
        Self {
            key1: K::blank(isa),
            key2: K::blank(isa),
            equal: Choice::FALSE,
        }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        let halves = Key::<K>::slice_as_chunks(key).0;
        self.key1.expand(&halves[0]);
        self.key2.expand(&halves[1]);
        self.equal = tags_match(&halves[0], &halves[1]);
    }

    #[inline(always)]
    fn selection(&self) -> K::Selection {
        self.key1.selection()
    }
}

impl<K: XexKey> XtsKey<K>
where
    Self: KeyCore,
{
    #[inline(always)]
    fn crypt(&self, sectors: &mut Sectors<'_>) -> Result<(), Error> {
        let run = |batch: &mut Batch<'_, '_>| K::run([&self.key1, &self.key2], batch);
        guard!(Self::STACK, mode::crypt(sectors, self.equal, run))
    }
}

impl XexJob<2> for Batch<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(&mut self, [key1, key2]: &[impl Xex128; 2]) {
        mode::crypt_batch(key1, key2, self);
    }
}

macro_rules! ciphers {
    ($($name:literal: $public:ty),+) => {$(
        impl Cipher for $public {}

        impl Sealed for $public {
            type BothKeysSize = <Self::Keys as KeySizeUser>::KeySize;
            type Keys = XtsKey<KeyOf<Self>>;
            const XTS_NAME: &str = $name;

            fn crypt(keys: &Self::Keys, sectors: &mut Sectors<'_>) -> Result<(), Error> {
                keys.crypt(sectors)
            }
        }
    )+};
}

#[cfg(feature = "aes")]
ciphers! {
    "Aes128Xts": bitlane_aes::Aes128,
    "Aes192Xts": bitlane_aes::Aes192,
    "Aes256Xts": bitlane_aes::Aes256
}

#[cfg(feature = "camellia")]
ciphers! {
    "Camellia128Xts": bitlane_camellia::Camellia128,
    "Camellia192Xts": bitlane_camellia::Camellia192,
    "Camellia256Xts": bitlane_camellia::Camellia256
}
