//! AES-NI and VAES. A round ends with its key, so the state is just the blocks.

use super::{AesNi, Avx512, Avx512Narrow, Avx512Widest, Vaes, xmm::Xmm, ymm::Ymm, zmm::Zmm};
use crate::{Aes, AesRounds, Decrypt, Direction, Encrypt, Isa};
use core::arch::x86_64::*;

/// Each token must prove that the CPU has the intrinsics, and the features of its `$widest`.
macro_rules! aes {
    (
        [$($token:ident($widest:ident)),+], $vector:ident: $enc:ident, $enc_last:ident,
        $dec:ident, $dec_last:ident, $low64:ident, $high64:ident; $imc:ident
    ) => {$(
        impl Aes for $token {
            type Widest = $widest;

            #[inline(always)]
            fn widest(self) -> $widest {
                $widest(())
            }

            #[inline(always)]
            fn state_barrier(self, state: $vector) -> $vector {
                self.value_barrier(state)
            }

            #[inline(always)]
            fn zip64(self, a: $vector, b: $vector) -> [$vector; 2] {
                // SAFETY: the token proves the instructions of this width.
                unsafe { [$vector($low64(a.0, b.0)), $vector($high64(a.0, b.0))] }
            }
        }

        impl AesRounds<$vector> for $token {
            type State = $vector;

            #[inline(always)]
            fn begin<D: Direction>(self, blocks: $vector, key: $vector) -> $vector {
                blocks ^ key
            }

            #[inline(always)]
            fn round<D: Direction>(self, state: $vector, key: $vector) -> $vector {
                // SAFETY: the token proves the AES instructions of this width.
                $vector(unsafe {
                    if D::DECRYPT {
                        $dec(state.0, key.0)
                    } else {
                        $enc(state.0, key.0)
                    }
                })
            }

            #[inline(always)]
            fn last_round<D: Direction>(self, state: $vector, key: $vector) -> $vector {
                // SAFETY: the token proves the AES instructions of this width.
                $vector(unsafe {
                    if D::DECRYPT {
                        $dec_last(state.0, key.0)
                    } else {
                        $enc_last(state.0, key.0)
                    }
                })
            }

            #[inline(always)]
            fn end(self, state: $vector) -> $vector {
                state
            }

            #[inline(always)]
            fn inv_mix_columns(self, blocks: $vector) -> $vector {
                $imc(self, blocks)
            }
        }
    )+};
}

/// AESIMC has no wide form. AESENCLAST and then AESDEC, with zero keys, leave only InvMixColumns.
#[inline(always)]
fn wide_aesimc<A: Aes<State = <A as Isa>::V>>(isa: A, v: A::V) -> A::V {
    isa.round::<Decrypt>(isa.last_round::<Encrypt>(v, isa.zero()), isa.zero())
}

#[inline(always)]
fn aesimc(_proof: impl Aes, v: Xmm) -> Xmm {
    // SAFETY: any token with AES instructions proves this one.
    Xmm(unsafe { _mm_aesimc_si128(v.0) })
}

aes! {
    [AesNi(AesNi), Avx512Narrow(Avx512Narrow)], Xmm: _mm_aesenc_si128, _mm_aesenclast_si128,
    _mm_aesdec_si128, _mm_aesdeclast_si128, _mm_unpacklo_epi64, _mm_unpackhi_epi64; aesimc
}
aes! {
    [Vaes(Vaes), Avx512(Avx512Widest)], Ymm: _mm256_aesenc_epi128, _mm256_aesenclast_epi128,
    _mm256_aesdec_epi128, _mm256_aesdeclast_epi128, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64;
    wide_aesimc
}
aes! {
    [Avx512Widest(Avx512Widest)], Zmm: _mm512_aesenc_epi128, _mm512_aesenclast_epi128,
    _mm512_aesdec_epi128, _mm512_aesdeclast_epi128, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64;
    wide_aesimc
}
