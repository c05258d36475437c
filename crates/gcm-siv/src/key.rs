//! The key-generating key, with the sizes that the `aead` traits ask for.

use crate::mode::{self, Message};
use crate::{Cipher, Nonce, Tag};
use aead::consts::{U12, U16};
use aead::{AeadCore, Key, KeySizeUser, TagPosition, inout::InOutBuf};
use bitlane_simd::leaves::SMALL_FRAMES;
use bitlane_simd::{carryless::CarrylessIsa, guard::Stack};
use bitlane_support::verdict::{Choice, tags_match};
use bitlane_support::{authenticated::SealCore, init::KeyCore};

#[derive(Clone)]
pub struct GcmSivKey<C: Cipher> {
    cipher: C::Expanded,
    isa: CarrylessIsa,
}

impl<C: Cipher> GcmSivKey<C> {
    /// Fills a blank key from a keyed cipher.
    #[inline(always)]
    pub fn adopt(&mut self, cipher: &C) {
        cipher.adopt(&mut self.cipher);
    }

    #[inline(always)]
    fn crypt(
        &self,
        nonce: &Nonce,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        received: Option<&Tag>,
    ) -> Tag {
        let mut message = Message {
            nonce,
            ad,
            buffer: buffer.reborrow(),
            received,
        };
        C::crypt(&self.cipher, self.isa, &mut message).into()
    }
}

impl<C: Cipher> KeySizeUser for GcmSivKey<C> {
    type KeySize = C::KeySize;
}

impl<C: Cipher> KeyCore for GcmSivKey<C> {
    type Selection = CarrylessIsa;
    const STACK: Stack = Stack {
        vectors: 256,
        integers: 4096,
        small_core: if SMALL_FRAMES { 1152 } else { 1792 },
    };

    #[inline(always)]
    fn blank(isa: CarrylessIsa) -> Self {
        let cipher = C::blank(isa);
        Self { cipher, isa }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        C::expand(key, &mut self.cipher);
    }

    #[inline(always)]
    fn selection(&self) -> CarrylessIsa {
        self.isa
    }
}

impl<C: Cipher> AeadCore for GcmSivKey<C> {
    type NonceSize = U12;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: Cipher> SealCore for GcmSivKey<C> {
    const MAX_MESSAGE_LEN: u64 = mode::P_MAX;
    const MAX_AD_LEN: u64 = mode::A_MAX;

    #[inline(always)]
    fn seal(&self, nonce: &Nonce, ad: &[u8], buffer: InOutBuf<'_, '_, u8>, tag: &mut Tag) {
        *tag = self.crypt(nonce, ad, buffer, None);
    }

    #[inline(always)]
    fn open_unverified(
        &self,
        nonce: &Nonce,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag,
    ) -> Choice {
        tags_match(&self.crypt(nonce, ad, buffer, Some(tag)), tag)
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    /// No test can afford buffers of these lengths, but every route asks `admit` first.
    #[test]
    fn message_and_associated_data_may_each_have_64_gib() {
        let key = GcmSivKey::<bitlane_aes::Aes256>::blank(bitlane_simd::Selection::PORTABLE);
        let most = 64 << 30;
        assert!(key.admit(most, most).is_ok());
        assert!(key.admit(most + 1, 0).is_err() && key.admit(0, most + 1).is_err());
    }
}
