//! A key, and the way from it to its backend.

use crate::backend::{Seed, vectors, words};
use crate::mode::FIRST_COUNTER;
use crate::{Key, Nonce, Tag};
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
    /// The blocks that a 32-bit counter numbers, less the one that keys Poly1305.
    const MAX_MESSAGE_LEN: u64 = 64 * u32::MAX as u64;
    const MAX_AD_LEN: u64 = u64::MAX;

    #[inline(always)]
    fn crypt(&self, call: Call, nonce: &Nonce, ad: &[u8], mut buffer: InOutBuf<'_, '_, u8>) -> Tag {
        let (key, nonce) = (&self.key, &nonce.0);
        self.isa.dispatch(Crypt {
            call,
            seed: Seed { key, nonce },
            ad,
            // Reborrowing copies field by field. One wide copy would stall on narrow stores.
            buffer: buffer.reborrow(),
        })
    }
}

struct Crypt<'a> {
    call: Call,
    seed: Seed<'a>,
    ad: &'a [u8],
    buffer: InOutBuf<'a, 'a, u8>,
}

impl ShuffleMethods for Crypt<'_> {
    type Output = Tag;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Tag {
        vectors::crypt(
            isa,
            self.call,
            self.seed,
            FIRST_COUNTER,
            self.ad,
            self.buffer,
        )
    }

    #[inline(always)]
    fn portable(self) -> Tag {
        words::crypt(self.call, self.seed, FIRST_COUNTER, self.ad, self.buffer)
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;
    use bitlane_simd::Selection;
    use bitlane_support::authenticated::SealCore;

    #[test]
    fn a_message_may_end_with_the_counter_and_no_later() {
        let key = ChaChaKey::blank(ShuffleIsa::PORTABLE);
        assert!(key.admit(usize::MAX, (1 << 38) - 64).is_ok());
        assert!(key.admit(0, (1 << 38) - 63).is_err());
    }
}
