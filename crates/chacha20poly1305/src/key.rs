//! A key, and the way from it to its backend.

use crate::mode::{self, Message};
use crate::{Key, Nonce, Tag, fused, portable};
use aead::consts::{U12, U16, U32};
use aead::{AeadCore, KeySizeUser, TagPosition, inout::InOutBuf};
use bitlane_simd::{Shuffle, ShuffleIsa, ShuffleMethods};
use bitlane_support::authenticated::{Call, CryptCore};
use bitlane_support::init::KeyCore;

#[derive(Clone)]
pub struct ChaChaKey {
    key: [u8; 32],
    isa: ShuffleIsa,
}

impl KeySizeUser for ChaChaKey {
    type KeySize = U32;
}

impl KeyCore for ChaChaKey {
    type Selection = ShuffleIsa;

    #[inline(always)]
    fn blank(isa: ShuffleIsa) -> Self {
        Self { key: [0; 32], isa }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key) {
        self.key = key.0;
    }

    #[inline(always)]
    fn selection(&self) -> ShuffleIsa {
        self.isa
    }
}

impl AeadCore for ChaChaKey {
    type NonceSize = U12;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl CryptCore for ChaChaKey {
    const MAX_MESSAGE_LEN: u64 = mode::P_MAX;
    const MAX_AD_LEN: u64 = u64::MAX;

    #[inline(always)]
    fn crypt(&self, call: Call, nonce: &Nonce, ad: &[u8], mut buffer: InOutBuf<'_, '_, u8>) -> Tag {
        self.isa.dispatch(Message {
            call,
            key: &self.key,
            nonce: &nonce.0,
            aad: ad,
            // A move would read the fields with one wide load, and stall on the caller's narrow stores.
            text: buffer.reborrow(),
        })
    }
}

impl ShuffleMethods for Message<'_> {
    type Output = Tag;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Tag {
        fused::crypt(isa, self)
    }

    #[inline(always)]
    fn portable(self) -> Tag {
        portable::crypt(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bitlane_simd::Selection;
    use bitlane_support::authenticated::SealCore;

    #[test]
    fn a_message_may_end_with_the_counter_and_no_later() {
        let key = ChaChaKey::blank(ShuffleIsa::PORTABLE);
        let most = usize::try_from((1_u64 << 38) - 64).unwrap_or(usize::MAX);
        assert!(key.admit(usize::MAX, most).is_ok());
        assert!(most == usize::MAX || key.admit(0, most + 1).is_err());
    }
}
