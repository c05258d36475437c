//! A cipher's key and its hash key, with the sizes that the `aead` traits ask for.

use crate::cipher::Cipher;
use crate::mode::{self, Message};
use aead::array::ArraySize;
use aead::{AeadCore, Key, KeySizeUser, Nonce, Tag, TagPosition, inout::InOutBuf};
use bitlane_galois::hash::HashKey;
use bitlane_simd::guard::Stack;
use bitlane_simd::{Block, carryless::CarrylessIsa};
use bitlane_support::authenticated::{Call, SealCore};
use bitlane_support::init::KeyCore;
use bitlane_support::verdict::{Choice, tags_match};
use core::marker::PhantomData;

/// The hash key comes first, so that no padding lies between the two keys: see [`HashKey`].
#[derive(Clone)]
#[repr(C)]
pub struct GcmKey<C: Cipher, NonceSize, TagSize> {
    hash: HashKey,
    cipher: C::Expanded,
    sizes: PhantomData<(NonceSize, TagSize)>,
}

impl<C: Cipher, N, T> GcmKey<C, N, T> {
    /// Fills a blank key from a keyed cipher.
    #[inline(always)]
    pub fn adopt(&mut self, cipher: &C) {
        cipher.adopt(&mut self.cipher, &mut self.hash);
    }

    /// Encrypts or decrypts, and fills `tag` with the start of the whole tag.
    #[inline(always)]
    fn crypt(
        &self,
        call: Call,
        iv: &[u8],
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) {
        let mut crypt = |tag: &mut Block| {
            let buffer = buffer.reborrow();
            C::crypt(
                &self.cipher,
                &self.hash,
                &mut Message {
                    call,
                    iv,
                    ad,
                    buffer,
                    tag,
                },
            );
        };
        // Each copy of the tag on its way out would add to the latency of a short message.
        if let Some(whole) = Block::slice_as_mut_array(tag) {
            return crypt(whole);
        }
        let mut whole = Block::default();
        crypt(&mut whole);
        tag.copy_from_slice(&whole[..tag.len()]);
    }
}

impl<C: Cipher, N, T> KeySizeUser for GcmKey<C, N, T> {
    type KeySize = C::KeySize;
}

impl<C: Cipher, N: ArraySize, T> KeyCore for GcmKey<C, N, T> {
    type Selection = CarrylessIsa;
    const STACK: Stack = Stack {
        vectors: 96,
        integers: C::STACK.integers + 512,
        // Any other nonce is hashed, one frame further down.
        small_core: C::SMALL_CORE_STACK + if N::USIZE == 12 { 0 } else { 128 },
    };
    const SET_UP_STACK: Stack = Stack {
        vectors: 768,
        ..Self::STACK
    };

    #[inline(always)]
    fn blank(isa: CarrylessIsa) -> Self {
        Self {
            cipher: C::blank(isa),
            hash: HashKey::blank(isa),
            sizes: PhantomData,
        }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        C::expand(key, &mut self.cipher, &mut self.hash);
    }

    #[inline(always)]
    fn selection(&self) -> CarrylessIsa {
        self.hash.isa()
    }
}

impl<C: Cipher, N: ArraySize, T: ArraySize> AeadCore for GcmKey<C, N, T> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: Cipher, N: ArraySize, T: ArraySize> SealCore for GcmKey<C, N, T> {
    const MAX_MESSAGE_LEN: u64 = mode::P_MAX;
    const MAX_AD_LEN: u64 = mode::A_MAX;

    #[inline(always)]
    fn seal(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut Tag<Self>,
    ) {
        self.crypt(Call::Seal, nonce, ad, buffer, tag);
    }

    #[inline(always)]
    fn open_unverified(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Choice {
        let mut computed = Tag::<Self>::default();
        self.crypt(Call::Open, nonce, ad, buffer, &mut computed);
        tags_match(&computed, tag)
    }
}

#[cfg(all(test, feature = "aes"))]
mod tests {
    use super::*;
    use aead::consts::{U12, U16};

    /// No test can afford buffers of these lengths, but every route asks `admit` first.
    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_limits_are_those_of_the_standard() {
        let isa = bitlane_simd::Selection::PORTABLE;
        let key = GcmKey::<bitlane_aes::Aes128, U12, U16>::blank(isa);
        // SP 800-38D counts bits.
        let (ad, message) = (usize::MAX / 8, ((1 << 39) - 256) / 8);
        assert!(key.admit(ad, message).is_ok());
        assert!(key.admit(ad + 1, 0).is_err());
        assert!(key.admit(0, message + 1).is_err());
    }
}
