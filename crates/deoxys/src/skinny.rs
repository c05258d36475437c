//! Deoxys-II with SKINNY-128-256 in the place of Deoxys-BC.

use crate::mode::deoxys_ii;
use aead::consts::{U15, U16};
use aead::{AeadCore, Key, KeySizeUser, Nonce, TagPosition, inout::InOutBuf};
use bitlane_simd::{Block, ShuffleIsa};
use bitlane_support::{authenticated::SealCore, init::KeyCore, seam::KeyOf, verdict::Choice};

#[derive(Clone)]
pub struct OverSkinny(KeyOf<bitlane_skinny::TweakSkinny128_256>);

impl KeySizeUser for OverSkinny {
    type KeySize = U16;
}

impl KeyCore for OverSkinny {
    type Selection = ShuffleIsa;

    #[inline(always)]
    fn blank(isa: ShuffleIsa) -> Self {
        Self(KeyCore::blank(isa))
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.0.expand(key);
    }

    #[inline(always)]
    fn selection(&self) -> ShuffleIsa {
        self.0.selection()
    }
}

impl AeadCore for OverSkinny {
    type NonceSize = U15;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl SealCore for OverSkinny {
    #[inline(always)]
    fn seal(&self, nonce: &Nonce<Self>, ad: &[u8], buffer: InOutBuf<'_, '_, u8>) -> Block {
        deoxys_ii::seal(&self.0, &nonce.0, ad, buffer)
    }

    #[inline(always)]
    fn open_unverified(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Choice {
        deoxys_ii::open(&self.0, &nonce.0, ad, buffer, tag)
    }
}
