//! An expanded key, and the way from it to the mode.

use crate::cipher::{Chain, ChainJob, Cipher};
use crate::mode::{self, FirstBlocks, Header};
use aead::array::ArraySize;
use aead::{AeadCore, Key, KeySizeUser, Nonce, TagPosition, consts::U16, inout::InOutBuf};
use bitlane_simd::{Block, Cursors, Isa};
use bitlane_support::verdict::{Choice, tags_match};
use bitlane_support::{authenticated::SealCore, init::KeyCore, secret::Zero};
use core::marker::PhantomData;

/// A key of any member over the cipher `C`, so that the mode is compiled once for each cipher.
#[derive(Clone)]
pub struct SundaeKey<C> {
    pub cipher: C,
    pub first_blocks: FirstBlocks,
}

impl<C: Cipher> SundaeKey<C> {
    #[inline(never)]
    fn cache_first_blocks(&mut self, nonce_len: usize) {
        let job = CacheFirstBlocks(nonce_len, &mut self.first_blocks);
        self.cipher.with_chains(job);
    }

    /// Encrypts `data`, and returns the tag.
    fn seal(&self, header: Header<'_>, data: Cursors<'_>) -> Block {
        let job = Seal(&self.first_blocks, header, data);
        self.cipher.with_chains(job)
    }

    /// Decrypts `buffer` and says whether the tag matches. The output is not yet fit to be seen.
    fn open(&self, header: Header<'_>, buffer: InOutBuf<'_, '_, u8>, tag: &Block) -> Choice {
        let job = Open(&self.first_blocks, header, buffer, tag);
        tags_match(&self.cipher.with_chains(job), tag)
    }
}

struct CacheFirstBlocks<'a>(usize, &'a mut FirstBlocks);

impl ChainJob for CacheFirstBlocks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, _: impl Chain<I::V, 1>, two: impl Chain<I::V, 2>) {
        let Self(nonce_len, first_blocks) = self;
        let [one_string, both] = mode::common_flags(nonce_len);
        let [one_string, both] = two.encrypt_blocks([isa.load_le(one_string), isa.load_le(both)]);
        *first_blocks = [isa.to_aligned(one_string), isa.to_aligned(both)];
    }
}

struct Seal<'a>(&'a FirstBlocks, Header<'a>, Cursors<'a>);

impl ChainJob for Seal<'_> {
    type Output = Block;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, one: impl Chain<I::V, 1>, _: impl Chain<I::V, 2>) -> Block {
        let Self(first_blocks, header, data) = self;
        let start = mode::begin(isa, first_blocks, header, data.input());
        let tag = mode::finish_tag(isa, one, start);
        mode::add_keystream(isa, one, tag, data);
        isa.to_block(tag)
    }
}

struct Open<'a>(&'a FirstBlocks, Header<'a>, InOutBuf<'a, 'a, u8>, &'a Block);

impl ChainJob for Open<'_> {
    type Output = Block;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, one: impl Chain<I::V, 1>, two: impl Chain<I::V, 2>) -> Block {
        let Self(first_blocks, header, buffer, tag) = self;
        let tag = isa.load_block(tag);
        let computed = mode::open(isa, (one, two), first_blocks, header, buffer, tag);
        isa.to_block(computed)
    }
}

/// A key of the member whose nonces have `N` bytes.
#[derive(Clone)]
pub struct Member<C, N> {
    pub key: SundaeKey<C>,
    nonce_size: PhantomData<N>,
}

impl<C: Cipher, N> KeySizeUser for Member<C, N> {
    type KeySize = C::KeySize;
}

impl<C: Cipher, N: ArraySize> KeyCore for Member<C, N> {
    type Selection = C::Selection;

    #[inline(always)]
    fn blank(isa: C::Selection) -> Self {
        let (cipher, first_blocks) = (C::blank(isa), Zero::ZERO);
        Self {
            key: SundaeKey {
                cipher,
                first_blocks,
            },
            nonce_size: PhantomData,
        }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.key.cipher.expand(key);
        self.key.cache_first_blocks(N::USIZE);
    }

    #[inline(always)]
    fn selection(&self) -> C::Selection {
        self.key.cipher.selection()
    }
}

impl<C, N: ArraySize> AeadCore for Member<C, N> {
    type NonceSize = N;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Prefix;
}

impl<C: Cipher, N: ArraySize> SealCore for Member<C, N> {
    #[inline(always)]
    fn seal(&self, nonce: &Nonce<Self>, ad: &[u8], mut buffer: InOutBuf<'_, '_, u8>) -> Block {
        self.key
            .seal(Header { nonce, ad }, Cursors::of(buffer.reborrow()))
    }

    #[inline(always)]
    fn open_unverified(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Choice {
        self.key.open(Header { nonce, ad }, buffer.reborrow(), tag)
    }
}
