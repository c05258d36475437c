//! A mode and a key, joined as the core of an AEAD.

use super::{Message, Mode};
use crate::engine::{Engine, Job};
use crate::key::DeoxysKey;
use aead::{AeadCore, Key, KeySizeUser, Nonce, TagPosition, consts::U16, inout::InOutBuf};
use bitlane_simd::{AesIsa, Block, Isa};
use bitlane_support::authenticated::SealCore;
use bitlane_support::init::KeyCore;
use bitlane_support::verdict::{Choice, tags_match};
use core::marker::PhantomData;

#[derive(Clone)]
pub struct Scheme<M, const KEYS: usize>(DeoxysKey<KEYS>, PhantomData<M>);

impl<M, const KEYS: usize> KeySizeUser for Scheme<M, KEYS>
where
    DeoxysKey<KEYS>: KeySizeUser,
{
    type KeySize = <DeoxysKey<KEYS> as KeySizeUser>::KeySize;
}

impl<M, const KEYS: usize> KeyCore for Scheme<M, KEYS>
where
    DeoxysKey<KEYS>: KeySizeUser,
{
    type Selection = AesIsa;

    #[inline(always)]
    fn expand(key: &Key<Self>, isa: AesIsa) -> Self {
        Self(DeoxysKey::expand(key, isa), PhantomData)
    }

    #[inline(always)]
    fn selection(&self) -> AesIsa {
        self.0.selection()
    }
}

impl<M: Mode, const KEYS: usize> AeadCore for Scheme<M, KEYS> {
    type NonceSize = M::NonceSize;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<M: Mode, const KEYS: usize> SealCore for Scheme<M, KEYS> {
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
