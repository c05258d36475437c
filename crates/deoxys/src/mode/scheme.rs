//! A mode and a key, joined as the core of an AEAD.

use super::{Message, Mode};
use crate::engine::{Engine, EngineKey, Job};
use aead::{AeadCore, Key, KeySizeUser, Nonce, TagPosition, consts::U16, inout::InOutBuf};
use bitlane_simd::{Block, Isa};
use bitlane_support::authenticated::SealCore;
use bitlane_support::init::KeyCore;
use bitlane_support::verdict::{Choice, tags_match};
use core::marker::PhantomData;

#[derive(Clone)]
pub struct Scheme<M, K>(K, PhantomData<M>);

impl<M, K: KeySizeUser> KeySizeUser for Scheme<M, K> {
    type KeySize = K::KeySize;
}

impl<M, K: KeyCore> KeyCore for Scheme<M, K> {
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

impl<M: Mode, K> AeadCore for Scheme<M, K> {
    type NonceSize = M::NonceSize;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<M: Mode, K: EngineKey> SealCore for Scheme<M, K> {
    #[inline(always)]
    fn seal(&self, nonce: &Nonce<Self>, ad: &[u8], mut buffer: InOutBuf<'_, '_, u8>) -> Block {
        let buffer = buffer.reborrow();
        self.0.with_engine(Seal::<M>(Message { nonce, ad, buffer }))
    }

    #[inline(always)]
    fn open_unverified(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Choice {
        let buffer = buffer.reborrow();
        let job = Open::<M>(Message { nonce, ad, buffer }, tag);
        tags_match(&self.0.with_engine(job), tag)
    }
}

struct Seal<'a, M: Mode>(Message<'a, M::NonceSize>);

impl<M: Mode> Job for Seal<'_, M> {
    type Output = Block;

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) -> Block {
        engine.isa().to_block(M::seal(engine, self.0))
    }
}

struct Open<'a, M: Mode>(Message<'a, M::NonceSize>, &'a Block);

impl<M: Mode> Job for Open<'_, M> {
    type Output = Block;

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) -> Block {
        engine.isa().to_block(M::open(engine, self.0, self.1))
    }
}
