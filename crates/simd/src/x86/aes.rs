//! AES-NI and VAES. A round ends with its key, so the state is just the blocks.

use super::{AesNi, Vaes, avx2::Ymm, sse::Xmm};
use crate::{Aes, AesRounds, Direction, Isa, Shuffle};
use core::arch::x86_64::*;

/// AESIMC has no 256-bit form, but AESDEC's other steps undo AESENCLAST.
#[inline]
#[target_feature(enable = "vaes")]
fn wide_aesimc(v: __m256i) -> __m256i {
    let zero = _mm256_setzero_si256();
    _mm256_aesdec_epi128(_mm256_aesenclast_epi128(v, zero), zero)
}

/// `$token` must prove that the CPU has the five intrinsics, and the features of `$shuffles`.
macro_rules! aes {
    ($token:ident, $shuffles:ident, $vector:ident: $enc:ident, $enc_last:ident, $dec:ident, $dec_last:ident, $imc:ident) => {
        impl Aes for $token {
            #[inline(always)]
            fn opaque_state(self, state: $vector) -> $vector {
                self.opaque(state)
            }

            #[inline(always)]
            fn zip_halves(self, a: $vector, b: $vector) -> [$vector; 2] {
                super::$shuffles(()).zip64(a, b)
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
                // SAFETY: the token proves the AES instructions of this width.
                $vector(unsafe { $imc(blocks.0) })
            }
        }
    };
}

aes!(AesNi, Ssse3, Xmm: _mm_aesenc_si128, _mm_aesenclast_si128, _mm_aesdec_si128, _mm_aesdeclast_si128, _mm_aesimc_si128);
aes!(Vaes, Avx2, Ymm: _mm256_aesenc_epi128, _mm256_aesenclast_epi128, _mm256_aesdec_epi128, _mm256_aesdeclast_epi128, wide_aesimc);
