//! A mode and a key, joined as the core of an AEAD.

use crate::backend::{instructions::Instructions, software::Software};
use crate::mode::{deoxys_i, deoxys_ii};
use crate::{batch::Batched, bulk::DeoxysBc, key::DeoxysKey, tweakey::Schedule};
use aead::array::ArraySize;
use aead::consts::{U8, U15, U16};
use aead::{AeadCore, AeadInOut, Key, KeySizeUser, Nonce, TagPosition, inout::InOutBuf};
use bitlane_simd::guard::Stack;
use bitlane_simd::leaves::SMALL_FRAMES;
use bitlane_simd::{Aes, AesMethods, Block, Lookup, Portable, outline};
use bitlane_support::authenticated::{Call, SealCore};
use bitlane_support::batch::BatchMessage;
use bitlane_support::seam::{TweakDecrypt128, TweakEncrypt128};
use bitlane_support::{init::KeyCore, verdict::Choice};
use core::marker::PhantomData;

/// The key `K` of a tweakable block cipher, in the mode whose nonces have `N` bytes.
#[derive(Clone)]
pub struct Scheme<K, N>(K, PhantomData<N>);

pub type DeoxysI<const KEYS: usize> = Scheme<DeoxysKey<KEYS>, U8>;
pub type DeoxysII<const KEYS: usize> = Scheme<DeoxysKey<KEYS>, U15>;
#[cfg(feature = "skinny")]
pub type OverSkinny = Scheme<bitlane_support::seam::KeyOf<bitlane_skinny::TweakSkinny128_256>, U15>;

impl<K: KeySizeUser, N> KeySizeUser for Scheme<K, N> {
    type KeySize = K::KeySize;
}

impl<K: KeyCore, N: ArraySize> KeyCore for Scheme<K, N> {
    type Selection = K::Selection;
    const STACK: Stack = Stack {
        vectors: K::STACK.vectors,
        integers: K::STACK.integers + 3072,
        small_core: if SMALL_FRAMES {
            // Deoxys-I, whose nonces have eight bytes, goes deeper.
            if N::USIZE == 8 { 1536 } else { 1344 }
        } else if K::STACK.small_core > 1792 {
            K::STACK.small_core
        } else {
            1792
        },
    };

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

impl<K, N: ArraySize> AeadCore for Scheme<K, N> {
    type NonceSize = N;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

/// Deoxys-II over a key that dispatches in each method of the seam, as SKINNY's does.
impl<K: TweakEncrypt128> SealCore for Scheme<K, U15> {
    #[inline(always)]
    fn seal(&self, nonce: &Nonce<Self>, ad: &[u8], buffer: InOutBuf<'_, '_, u8>, tag: &mut Block) {
        *tag = deoxys_ii::seal(&self.0, &nonce.0, ad, buffer);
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

/// Either mode over Deoxys-BC, with one dispatch for the whole message.
impl<const KEYS: usize, N: Batched> SealCore for Scheme<DeoxysKey<KEYS>, N>
where
    for<'a> Seal<'a, N>: Operation<Output = ()>,
    for<'a> Open<'a, N>: Operation<Output = Choice>,
{
    #[inline(always)]
    fn seal(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &mut Block,
    ) {
        let (key, buffer) = (self.0.schedule(), buffer.reborrow());
        key.isa
            .dispatch_short(OnBackend(key, Seal(nonce, ad, buffer, tag)));
    }

    #[inline(always)]
    fn open_unverified(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Choice {
        let (key, buffer) = (self.0.schedule(), buffer.reborrow());
        key.isa
            .dispatch_short(OnBackend(key, Open(nonce, ad, buffer, tag)))
    }

    #[inline(always)]
    fn batch<A: AeadInOut<NonceSize = N, TagSize = U16>>(
        call: Call,
        messages: &mut [BatchMessage<'_, A>],
        core_of: impl Fn(&A) -> &Self,
    ) {
        N::run(call, messages, |cipher| core_of(cipher).0.schedule());
    }
}

/// A function of [`crate::mode`] with all its arguments but the cipher, which dispatch supplies.
pub trait Operation {
    type Output;

    fn run(self, cipher: &impl TweakDecrypt128) -> Self::Output;
}

pub struct Seal<'a, N: ArraySize>(
    &'a crate::Nonce<N>,
    &'a [u8],
    InOutBuf<'a, 'a, u8>,
    &'a mut Block,
);
pub struct Open<'a, N: ArraySize>(
    &'a crate::Nonce<N>,
    &'a [u8],
    InOutBuf<'a, 'a, u8>,
    &'a Block,
);

macro_rules! operations {
    ($mode:ident, nonce: $size:ty) => {
        impl Operation for Seal<'_, $size> {
            type Output = ();

            #[inline(always)]
            fn run(self, cipher: &impl TweakDecrypt128) {
                // Each copy of the tag on its way out would add to the latency of a short message.
                let Self(nonce, ad, buffer, tag) = self;
                *tag = $mode::seal(cipher, &nonce.0, ad, buffer);
            }
        }

        impl Operation for Open<'_, $size> {
            type Output = Choice;

            #[inline(always)]
            fn run(self, cipher: &impl TweakDecrypt128) -> Choice {
                let Self(nonce, ad, buffer, tag) = self;
                $mode::open(cipher, &nonce.0, ad, buffer, tag)
            }
        }
    };
}

operations!(deoxys_i, nonce: U8);
operations!(deoxys_ii, nonce: U15);

/// With AES instructions the whole operation is compiled with their features on, since a call for each
/// pass would add a third or more to a short message's time. The other backends share one copy.
struct OnBackend<'a, O>(Schedule<'a>, O);

impl<O: Operation> AesMethods for OnBackend<'_, O> {
    type Output = O::Output;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> O::Output {
        self.1.run(&DeoxysBc(Instructions::new(isa, self.0)))
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, _: L) -> O::Output {
        self.portable()
    }

    #[inline(always)]
    fn portable(self) -> O::Output {
        outline!(Portable, callee_stack: 1536, self.1.run(&DeoxysBc(Software(self.0))))
    }
}
