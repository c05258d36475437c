//! What makes a type an engine.

use crate::mode::KeyedCipher;
use bitlane_support::{Backend, guard::Stack};
use cipher::array::{Array, ArraySize};

/// A block cipher as [`LightMac`](crate::LightMac) runs it.
///
/// The trait is sealed. Further ciphers come in through [`CipherEngine`](crate::CipherEngine).
pub trait Engine: Sealed {}

impl<E: Sealed> Engine for E {}

/// K₁ or K₂. Other crates cannot make one, so they can have no engine outside a `LightMac`.
#[derive(Clone, Copy)]
pub struct HalfKey<'a>(&'a [u8]);

impl<'a> HalfKey<'a> {
    pub(crate) fn both(pair: &'a [u8]) -> [Self; 2] {
        let (k1, k2) = pair.split_at(pair.len() / 2);
        [Self(k1), Self(k2)]
    }

    pub(crate) fn as_key<N: ArraySize>(self) -> &'a Array<u8, N> {
        self.0.try_into().expect("half of a pair is one key")
    }
}

/// A key is made in two steps, so that it is expanded where it will stay: a move leaves a copy.
pub trait Sealed: KeyedCipher {
    /// The bytes in two keys.
    type KeyPairSize: ArraySize;

    /// How deep key set-up and every call may go.
    const STACK: Stack = Stack::ANY;

    /// A blank key on the fastest backend, or the finished key if the cipher cannot expand in place.
    fn reserve(key: HalfKey<'_>) -> Self;

    /// Expands `key` into the blank key, if [`Self::reserve`] returned one.
    fn expand(&mut self, key: HalfKey<'_>);
}

/// An engine over one of bitlane's ciphers.
pub trait WithBackends: Sealed {
    /// The instruction sets that the cipher has code for.
    type Selection: bitlane_simd::Selection;

    /// [`Sealed::reserve`] on `isa`.
    fn reserve_on(isa: Self::Selection, key: HalfKey<'_>) -> Self;

    /// The backend that this key runs on.
    fn backend(&self) -> Backend;
}
