//! An expanded key.

use crate::backend::{Expand, Keys, dispatch};
use crate::definition::{MAX_GROUPS, Rounds};
use bitlane_simd::bytewise::BytewiseIsa;
use bitlane_simd::guard::Stack;
use bitlane_support::{init::KeyCore, secret::Zero};
use cipher::{Key, KeySizeUser, array::ArraySize};
use core::marker::PhantomData;

/// A Camellia key of any size. No method is generic, so each is compiled once.
#[derive(Clone)]
pub struct CamelliaKey {
    keys: Keys,
    groups: u8,
    pub isa: BytewiseIsa,
}

impl CamelliaKey {
    fn expand(&mut self, key: &[u8]) {
        let (groups, keys) = (self.groups.into(), &mut self.keys);
        dispatch(self.isa, Expand { key, groups, keys });
    }

    /// What a backend needs to encrypt or to decrypt.
    #[inline(always)]
    pub fn keys_and_rounds(&self, decrypt: bool) -> (&Keys, Rounds) {
        let groups = self.groups.into();
        (&self.keys, Rounds { decrypt, groups })
    }
}

/// A key of `N` bytes.
#[derive(Clone)]
pub struct SizedKey<N>(pub(crate) CamelliaKey, PhantomData<N>);

impl<N: ArraySize> KeySizeUser for SizedKey<N> {
    type KeySize = N;
}

impl<N: ArraySize> KeyCore for SizedKey<N> {
    type Selection = BytewiseIsa;
    const STACK: Stack = Stack {
        vectors: 1024,
        integers: 8192,
        small_core: 896,
    };

    #[inline(always)]
    fn blank(isa: BytewiseIsa) -> Self {
        let (keys, groups) = (Keys::ZERO, MAX_GROUPS as u8 - u8::from(N::USIZE == 16));
        Self(CamelliaKey { keys, groups, isa }, PhantomData)
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.0.expand(key);
    }

    #[inline(always)]
    fn selection(&self) -> BytewiseIsa {
        self.0.isa
    }
}
