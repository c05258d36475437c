//! An expanded key, with the sizes that the `aead` traits ask for.

use crate::cipher::Cipher;
use crate::mode::{self, Message};
use aead::array::{Array, ArraySize};
use aead::{AeadCore, Key, KeySizeUser, TagPosition, inout::InOutBuf};
use bitlane_simd::guard::Stack;
use bitlane_simd::leaves::SMALL_FRAMES;
use bitlane_support::authenticated::{Call, CryptCore};
use bitlane_support::init::KeyCore;
use core::marker::PhantomData;

#[derive(Clone)]
pub struct OcbKey<C: Cipher, NonceSize, TagSize>(C::Keys, PhantomData<(NonceSize, TagSize)>);

impl<C: Cipher, N, T> KeySizeUser for OcbKey<C, N, T> {
    type KeySize = C::KeySize;
}

impl<C: Cipher, N, T> KeyCore for OcbKey<C, N, T> {
    type Selection = C::Selection;
    // With vectors, the mode runs in a frame that is measured.
    const STACK: Stack = Stack {
        vectors: C::STACK.vectors,
        integers: C::STACK.integers + 2560,
        small_core: if SMALL_FRAMES { 1280 } else { 1536 },
    };

    #[inline(always)]
    fn blank(isa: C::Selection) -> Self {
        Self(C::blank(isa), PhantomData)
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        C::expand(&mut self.0, key);
    }

    #[inline(always)]
    fn selection(&self) -> C::Selection {
        C::selection(&self.0)
    }
}

impl<C: Cipher, N: ArraySize, T: ArraySize> AeadCore for OcbKey<C, N, T> {
    type NonceSize = N;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<C: Cipher, N: ArraySize, T: ArraySize> CryptCore for OcbKey<C, N, T> {
    const MAX_MESSAGE_LEN: u64 = mode::P_MAX;
    const MAX_AD_LEN: u64 = mode::A_MAX;

    #[inline(always)]
    fn crypt(
        &self,
        call: Call,
        nonce: &Array<u8, N>,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
    ) -> Array<u8, T> {
        let mut message = Message {
            call,
            nonce: mode::format_nonce(nonce, T::USIZE),
            ad,
            buffer: buffer.reborrow(),
        };
        let tag = C::crypt(&self.0, &mut message).to_bytes();
        Array::from_fn(|i| tag[i])
    }
}

#[cfg(all(test, feature = "aes", target_pointer_width = "64"))]
mod tests {
    use super::*;
    use aead::consts::{U12, U16};
    use bitlane_support::authenticated::SealCore;

    /// No test can afford buffers of these lengths, but every route asks `admit` first.
    #[test]
    fn each_input_has_at_most_2_to_the_48_blocks() {
        let key = OcbKey::<bitlane_aes::Aes128, U12, U16>::blank(bitlane_simd::Selection::PORTABLE);
        let most = 16 << 48;
        assert!(key.admit(most, most).is_ok());
        assert!(key.admit(most + 1, 0).is_err() && key.admit(0, most + 1).is_err());
    }
}
