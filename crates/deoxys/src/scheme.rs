//! A mode and a key, joined as the core of an AEAD.

use crate::key::DeoxysKey;
use crate::mode::{deoxys_i, deoxys_ii};
use aead::array::ArraySize;
use aead::consts::{U8, U15, U16};
use aead::{AeadCore, Key, KeySizeUser, Nonce, TagPosition, inout::InOutBuf};
use bitlane_simd::Block;
use bitlane_support::{authenticated::SealCore, init::KeyCore, verdict::Choice};
use core::marker::PhantomData;

/// The key `K`, in the mode whose nonces have `N` bytes.
#[derive(Clone)]
pub struct Scheme<K, N>(K, PhantomData<N>);

pub type DeoxysI<K> = Scheme<K, U8>;
pub type DeoxysII<K> = Scheme<K, U15>;

impl<K: KeySizeUser, N> KeySizeUser for Scheme<K, N> {
    type KeySize = K::KeySize;
}

impl<K: KeyCore, N> KeyCore for Scheme<K, N> {
    type Selection = K::Selection;

    #[inline(always)]
    fn blank(isa: K::Selection) -> Self {
        Self(K::blank(isa), PhantomData)
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.0.expand(key);
    }

    #[inline(always)]
    fn selection(&self) -> K::Selection {
        self.0.selection()
    }
}

impl<K, N: ArraySize> AeadCore for Scheme<K, N> {
    type NonceSize = N;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

macro_rules! seal_core {
    ([$($generics:tt)*] $scheme:ty, $mode:ident, |$key:ident| $cipher:expr) => {
        impl<$($generics)*> SealCore for $scheme {
            #[inline(always)]
            fn seal(&self, nonce: &Nonce<Self>, ad: &[u8], mut buffer: InOutBuf<'_, '_, u8>) -> Block {
                let $key = &self.0;
                $mode::seal($cipher, &nonce.0, ad, buffer.reborrow())
            }

            #[inline(always)]
            fn open_unverified(
                &self,
                nonce: &Nonce<Self>,
                ad: &[u8],
                mut buffer: InOutBuf<'_, '_, u8>,
                tag: &Block,
            ) -> Choice {
                let $key = &self.0;
                $mode::open($cipher, &nonce.0, ad, buffer.reborrow(), tag)
            }
        }
    };
}

seal_core!([const KEYS: usize] DeoxysI<DeoxysKey<KEYS>>, deoxys_i, |key| &key.cipher());
seal_core!([const KEYS: usize] DeoxysII<DeoxysKey<KEYS>>, deoxys_ii, |key| &key.cipher());
#[cfg(feature = "skinny")]
seal_core!([] DeoxysII<SkinnyKey>, deoxys_ii, |key| key);

#[cfg(feature = "skinny")]
pub type SkinnyKey = bitlane_support::seam::KeyOf<bitlane_skinny::TweakSkinny128_256>;
