//! A key, and the way from it to its backend.

use crate::chacha20::{rows, words};
use crate::mode::{self, Message};
use crate::{Key, Nonce, Tag, XNonce, fused, portable, routines::Assembly};
use aead::array::{Array, ArraySize};
use aead::consts::{U4, U12, U16, U24, U32};
use aead::{AeadCore, KeySizeUser, TagPosition, inout::InOutBuf};
use bitlane_simd::{Block, Portable, Routines, Shuffle, ShuffleMethods, WordIsa};
use bitlane_simd::{guard::Stack, leaves, target::WORD_BITS};
use bitlane_support::authenticated::{Call, CryptCore};
use bitlane_support::init::KeyCore;
use core::marker::PhantomData;

#[derive(Clone)]
pub struct ChaChaKey {
    pub key: [u8; 32],
    pub isa: WordIsa,
}

impl ChaChaKey {
    /// XChaCha20 is ChaCha20 under the key and the nonce that this returns: HChaCha20 of the first 16
    /// bytes of `nonce`, and four zeros before the other 8.
    #[inline(always)]
    pub fn for_extended(&self, nonce: &XNonce) -> (Self, Nonce) {
        let (head, tail) = nonce.split_ref::<U16>();
        let (nonce, mut key, isa) = (Array::<u8, U4>::default().concat(*tail), [0; 32], self.isa);
        isa.dispatch(HChaCha20(&self.key, head, &mut key));
        (Self { key, isa }, nonce)
    }

    #[inline(always)]
    fn crypt(&self, call: Call, nonce: &Nonce, ad: &[u8], mut buffer: InOutBuf<'_, '_, u8>) -> Tag {
        fused::dispatch(
            self.isa,
            Message {
                call,
                key: &self.key,
                nonce: &nonce.0,
                aad: ad,
                // A move would read the fields with one wide load, and stall on the caller's narrow stores.
                text: buffer.reborrow(),
            },
        )
    }
}

/// How deep a call of ChaCha20-Poly1305 may go.
pub const STACK: Stack = Stack {
    vectors: 256,
    integers: 1536,
    small_core: match (leaves::chacha20::ENCRYPT, WORD_BITS) {
        (Some(_), 8) => 256,
        (Some(_), 16) => 288,
        (Some(_), _) => 448,
        (None, _) => 768,
    },
};

/// What XChaCha20's subkey and its derivation add to that on a microcontroller.
const SUBKEY_STACK: usize = 192;

/// A key of the AEAD whose nonces have `N` bytes.
#[derive(Clone)]
pub struct AeadKey<N>(ChaChaKey, PhantomData<N>);

impl<N> KeySizeUser for AeadKey<N> {
    type KeySize = U32;
}

impl<N: ArraySize> KeyCore for AeadKey<N> {
    type Selection = WordIsa;
    const STACK: Stack = Stack {
        small_core: STACK.small_core + if N::USIZE == 24 { SUBKEY_STACK } else { 0 },
        ..STACK
    };
    /// A wipe of another depth would take flash of its own.
    const SET_UP_STACK: Stack = Stack {
        small_core: Self::STACK.small_core,
        ..Stack::of::<Self>()
    };

    #[inline(always)]
    fn blank(isa: WordIsa) -> Self {
        Self(ChaChaKey { key: [0; 32], isa }, PhantomData)
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key) {
        self.0.key = key.0;
    }

    #[inline(always)]
    fn selection(&self) -> WordIsa {
        self.0.isa
    }
}

impl<N: ArraySize> AeadCore for AeadKey<N> {
    type NonceSize = N;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl CryptCore for AeadKey<U12> {
    const MAX_MESSAGE_LEN: u64 = mode::P_MAX;
    const MAX_AD_LEN: u64 = u64::MAX;

    #[inline(always)]
    fn crypt(&self, call: Call, nonce: &Nonce, ad: &[u8], buffer: InOutBuf<'_, '_, u8>) -> Tag {
        self.0.crypt(call, nonce, ad, buffer)
    }
}

impl CryptCore for AeadKey<U24> {
    const MAX_MESSAGE_LEN: u64 = mode::P_MAX;
    const MAX_AD_LEN: u64 = u64::MAX;

    #[inline(always)]
    fn crypt(&self, call: Call, nonce: &XNonce, ad: &[u8], buffer: InOutBuf<'_, '_, u8>) -> Tag {
        let (subkey, nonce) = self.0.for_extended(nonce);
        subkey.crypt(call, &nonce, ad, buffer)
    }
}

impl ShuffleMethods for Message<'_> {
    type Output = Tag;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Tag {
        fused::crypt(isa, self)
    }

    #[inline(always)]
    fn routines<R: Routines>(self, routines: R) -> Tag {
        portable::crypt(Assembly(routines), self)
    }

    #[inline(always)]
    fn portable(self) -> Tag {
        portable::crypt(Portable, self)
    }
}

/// A key, an input, and the place for the subkey.
struct HChaCha20<'a>(&'a [u8; 32], &'a Block, &'a mut [u8; 32]);

impl ShuffleMethods for HChaCha20<'_> {
    type Output = ();

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) {
        let Self(key, input, subkey) = self;
        rows::hchacha20(isa.single(), key, input, subkey);
    }

    #[inline(always)]
    fn portable(self) {
        let Self(key, input, subkey) = self;
        words::hchacha20(key, &input.0, subkey);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bitlane_simd::Selection;
    use bitlane_support::authenticated::SealCore;

    #[test]
    fn a_message_may_end_with_the_counter_and_no_later() {
        fn check(key: impl SealCore) {
            let most = usize::try_from((1_u64 << 38) - 64).unwrap_or(usize::MAX);
            assert!(key.admit(usize::MAX, most).is_ok());
            assert!(most == usize::MAX || key.admit(0, most + 1).is_err());
        }
        check(AeadKey::<U12>::blank(WordIsa::PORTABLE));
        check(AeadKey::<U24>::blank(WordIsa::PORTABLE));
    }
}
