//! A mode and a key, joined as the core of an AEAD.

use crate::backend::{instructions::Instructions, software::Software};
use crate::mode::{deoxys_i, deoxys_ii};
use crate::{bulk::DeoxysBc, key::DeoxysKey, tweakey::KeyParts};
use aead::array::ArraySize;
use aead::consts::{U8, U15, U16};
use aead::{AeadCore, Key, KeySizeUser, Nonce, TagPosition, inout::InOutBuf};
use bitlane_simd::{Aes, AesIsa, Block, Portable, outline};
use bitlane_support::aes::{Keys, instructions::Fused};
use bitlane_support::{authenticated::SealCore, init::KeyCore, verdict::Choice};
use core::marker::PhantomData;

/// A key of Deoxys-BC with `KEYS` subtweakeys, in the mode whose nonces have `N` bytes.
#[derive(Clone)]
pub struct Scheme<const KEYS: usize, N>(DeoxysKey<KEYS>, PhantomData<N>);

pub type DeoxysI<const KEYS: usize> = Scheme<KEYS, U8>;
pub type DeoxysII<const KEYS: usize> = Scheme<KEYS, U15>;

impl<const KEYS: usize, N> KeySizeUser for Scheme<KEYS, N>
where
    DeoxysKey<KEYS>: KeySizeUser,
{
    type KeySize = <DeoxysKey<KEYS> as KeySizeUser>::KeySize;
}

impl<const KEYS: usize, N> KeyCore for Scheme<KEYS, N>
where
    DeoxysKey<KEYS>: KeyCore<Selection = AesIsa>,
{
    type Selection = AesIsa;

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        Self(DeoxysKey::blank(isa), PhantomData)
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.0.expand(key);
    }

    #[inline(always)]
    fn selection(&self) -> AesIsa {
        self.0.selection()
    }
}

impl<const KEYS: usize, N: ArraySize> AeadCore for Scheme<KEYS, N> {
    type NonceSize = N;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

/// Runs the functions of `mode::$mode` over Deoxys-BC. With AES instructions they are compiled with
/// the features on, since a call for each pass would cost a short message a third of its time.
macro_rules! over_deoxys_bc {
    ($scheme:ident, $mode:ident, $nonce_len:literal) => {
        const _: () = {
            struct Message<'a> {
                keys: Keys<'a>,
                nonce: &'a [u8; $nonce_len],
                ad: &'a [u8],
                buffer: InOutBuf<'a, 'a, u8>,
            }

            struct Seal<'a>(Message<'a>);

            impl Fused for Seal<'_> {
                type Output = Block;

                #[inline(always)]
                fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Block {
                    let Message {
                        keys,
                        nonce,
                        ad,
                        buffer,
                    } = self.0;
                    $mode::seal(&with_instructions(isa, keys), nonce, ad, buffer)
                }
            }

            struct Open<'a>(Message<'a>, &'a Block);

            impl Fused for Open<'_> {
                type Output = Choice;

                #[inline(always)]
                fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Choice {
                    let Message {
                        keys,
                        nonce,
                        ad,
                        buffer,
                    } = self.0;
                    $mode::open(&with_instructions(isa, keys), nonce, ad, buffer, self.1)
                }
            }

            impl<const KEYS: usize> SealCore for $scheme<KEYS> {
                #[inline(always)]
                fn seal(
                    &self,
                    nonce: &Nonce<Self>,
                    ad: &[u8],
                    mut buffer: InOutBuf<'_, '_, u8>,
                ) -> Block {
                    let ((isa, keys), nonce) = (self.0.any_size(), &nonce.0);
                    let message = Message {
                        keys,
                        nonce,
                        ad,
                        buffer: buffer.reborrow(),
                    };
                    Seal(message).try_on(isa).unwrap_or_else(|| {
                        outline!(
                            Portable,
                            $mode::seal(&DeoxysBc(Software { isa, keys }), nonce, ad, buffer)
                        )
                    })
                }

                #[inline(always)]
                fn open_unverified(
                    &self,
                    nonce: &Nonce<Self>,
                    ad: &[u8],
                    mut buffer: InOutBuf<'_, '_, u8>,
                    tag: &Block,
                ) -> Choice {
                    let ((isa, keys), nonce) = (self.0.any_size(), &nonce.0);
                    let message = Message {
                        keys,
                        nonce,
                        ad,
                        buffer: buffer.reborrow(),
                    };
                    Open(message, tag).try_on(isa).unwrap_or_else(|| {
                        outline!(
                            Portable,
                            $mode::open(&DeoxysBc(Software { isa, keys }), nonce, ad, buffer, tag)
                        )
                    })
                }
            }
        };
    };
}

over_deoxys_bc!(DeoxysI, deoxys_i, 8);
over_deoxys_bc!(DeoxysII, deoxys_ii, 15);

#[inline(always)]
fn with_instructions<A>(isa: A, keys: Keys<'_>) -> DeoxysBc<Instructions<'_, A>> {
    let key_parts = KeyParts::of(keys);
    DeoxysBc(Instructions { isa, key_parts })
}
