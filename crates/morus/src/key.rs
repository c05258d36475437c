//! A key, and the way from it to its backend.

use crate::mode::{MAX_LEN, Message};
use crate::rows::routines::WithRoutines;
use crate::rows::vectors::{OneRegister, Rotating, TwoRegisters};
use crate::rows::words::{Words32, Words64};
use crate::{Nonce, Tag};
use aead::array::ArraySize;
use aead::{AeadCore, Key, KeySizeUser, TagPosition, consts::U16, inout::InOutBuf};
use bitlane_simd::guard::Stack;
use bitlane_simd::{MorusIsa, Portable, Routines, Shuffle, ShuffleMethods, outline};
use bitlane_support::authenticated::{Call, CryptCore};
use bitlane_support::init::KeyCore;
use core::marker::PhantomData;

/// A key of `N` bytes, for a state of 640 or 1280 bits.
#[derive(Clone)]
pub struct MorusKey<const STATE_BITS: usize, N> {
    /// A key of 16 bytes is written twice.
    key: [u8; 32],
    isa: MorusIsa,
    size: PhantomData<N>,
}

impl<const STATE_BITS: usize, N: ArraySize> KeySizeUser for MorusKey<STATE_BITS, N> {
    type KeySize = N;
}

impl<const STATE_BITS: usize, N: ArraySize> KeyCore for MorusKey<STATE_BITS, N> {
    type Selection = MorusIsa;
    const STACK: Stack = Stack {
        vectors: 128,
        integers: 1536,
        small_core: 1280,
    };
    const SET_UP_STACK: Stack = Stack::of::<Self>();

    #[inline(always)]
    fn blank(isa: MorusIsa) -> Self {
        let (key, size) = ([0; 32], PhantomData);
        Self { key, isa, size }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        for copy in self.key.chunks_exact_mut(N::USIZE) {
            copy.copy_from_slice(key);
        }
    }

    #[inline(always)]
    fn selection(&self) -> MorusIsa {
        self.isa
    }
}

impl<const STATE_BITS: usize, N> AeadCore for MorusKey<STATE_BITS, N> {
    type NonceSize = U16;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl<const STATE_BITS: usize, N> CryptCore for MorusKey<STATE_BITS, N> {
    const MAX_MESSAGE_LEN: u64 = MAX_LEN;
    const MAX_AD_LEN: u64 = MAX_LEN;

    #[inline(always)]
    fn crypt(&self, call: Call, nonce: &Nonce, ad: &[u8], mut buffer: InOutBuf<'_, '_, u8>) -> Tag {
        self.isa.dispatch(Crypt::<STATE_BITS>(Message {
            call,
            key: &self.key,
            nonce,
            ad,
            // A move would read the fields with one wide load, and stall on the caller's narrow stores.
            text: buffer.reborrow(),
        }))
    }
}

struct Crypt<'a, const STATE_BITS: usize>(Message<'a>);

impl<const STATE_BITS: usize> ShuffleMethods for Crypt<'_, STATE_BITS> {
    type Output = Tag;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Tag {
        const { assert!(I::BLOCKS <= 2, "a register must not be wider than a row") };
        if const { I::HAS_XOR_ROTATE } {
            self.0.crypt(Rotating::<I, STATE_BITS>(TwoRegisters(isa)))
        } else if const { STATE_BITS == 640 } {
            self.0.crypt(OneRegister(isa.single()))
        } else if const { I::BLOCKS == 2 } {
            self.0.crypt(OneRegister(isa))
        } else {
            self.0.crypt(TwoRegisters(isa))
        }
    }

    #[inline(always)]
    fn routines<R: Routines>(self, routines: R) -> Tag {
        if const { STATE_BITS == 640 } {
            outline!(
                Portable,
                self.0.crypt(WithRoutines::<_, _, 16>(Words32, routines))
            )
        } else {
            outline!(
                Portable,
                self.0.crypt(WithRoutines::<_, _, 32>(Words64, routines))
            )
        }
    }

    #[inline(always)]
    fn portable(self) -> Tag {
        // Outlined, or a build without vectors would get a copy in each method of each type.
        if const { STATE_BITS == 640 } {
            outline!(Portable, self.0.crypt(Words32))
        } else {
            outline!(Portable, self.0.crypt(Words64))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bitlane_simd::{Backend, Selection};
    use bitlane_support::authenticated::SealCore;

    /// The portable code is the twin of each routine in assembly.
    #[test]
    fn every_backend_agrees_with_the_portable_one() {
        fn run<const STATE_BITS: usize>(isa: MorusIsa, call: Call, len: usize) -> ([u8; 130], Tag) {
            let mut key = MorusKey::<STATE_BITS, U16>::blank(isa);
            key.expand(&[len as u8; 16].into());
            let ad: [u8; 130] = core::array::from_fn(|i| (i * i + len) as u8);
            let mut text = ad;
            let tag = key.crypt(call, &[7; 16].into(), &ad[len..], (&mut text[..len]).into());
            (text, tag)
        }
        for isa in Backend::available().filter_map(MorusIsa::detect) {
            for (call, len) in (0..=130).flat_map(|len| [(Call::Seal, len), (Call::Open, len)]) {
                for run in [run::<640>, run::<1280>] {
                    assert_eq!(run(isa, call, len), run(MorusIsa::PORTABLE, call, len));
                }
            }
        }
    }

    #[test]
    fn lengths_in_bits_must_fit_in_64() {
        let key = MorusKey::<640, U16>::blank(MorusIsa::PORTABLE);
        let most = usize::try_from((1_u64 << 61) - 1).unwrap_or(usize::MAX);
        assert!(key.admit(most, most).is_ok());
        if let Some(too_long) = most.checked_add(1) {
            assert!(key.admit(too_long, 0).is_err());
            assert!(key.admit(0, too_long).is_err());
        }
    }
}
