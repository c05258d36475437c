//! 256-bit vectors. The tokens here all prove AVX2 and BMI2, and only they can make a [`Ymm`].

use super::items::{any_width, masked, wide_vector};
use super::{AesNi, AesNiAvx2, Avx2, Avx512, Avx512Narrow, PclmulqdqAvx2, Ssse3, Vaes, Vpclmulqdq};
use super::{barriers, xmm::Xmm};
use crate::{Isa, arch::token::bits};
use core::arch::x86_64::*;
use hybrid_array::sizes::U16;

/// Two blocks, and proof that the CPU has the features of [`Avx2`], whose token its methods make.
#[derive(Clone, Copy)]
pub struct Ymm(pub(super) __m256i);

bits!(Ymm {
    &: _mm256_and_si256, |: _mm256_or_si256, ^: _mm256_xor_si256,
    <<: _mm256_sll_epi64(|count| _mm_cvtsi32_si128(count.cast_signed())),
    >>: _mm256_srl_epi64(|count| _mm_cvtsi32_si128(count.cast_signed())),
});

/// The features of `$token` must include those of `$narrow`, `$barrier`, `$load` and `$store`.
macro_rules! ymm {
    ($token:ident, narrow: $narrow:ident, $barrier:ident, avx512: $avx512:literal $(, masks: $load:ident, $store:ident)?) => {
        impl Isa for $token {
            type EightRegisters = U16;
            wide_vector!(Ymm(__m256i), narrow: $narrow);
            any_width!(Ymm: _mm256_shuffle_epi8, $barrier, avx512: $avx512);
            $(masked!(Ymm: $load, $store);)?

            #[inline(always)]
            fn enter<R>(self, f: impl FnOnce() -> R) -> R {
                self.with_features(f)
            }

            #[inline(always)]
            fn broadcast(self, v: Xmm) -> Ymm {
                // SAFETY: the token proves AVX2.
                Ymm(unsafe { _mm256_broadcastsi128_si256(v.0) })
            }

            #[inline(always)]
            fn widen(self, v: Xmm) -> Ymm {
                // SAFETY: the token proves AVX2.
                Ymm(unsafe { _mm256_zextsi128_si256(v.0) })
            }

            #[inline(always)]
            fn gather(self, block: impl Fn(usize) -> Xmm) -> Ymm {
                let [low, high] = [block(0), block(1)];
                // SAFETY: the token proves AVX2.
                Ymm(unsafe { _mm256_set_m128i(high.0, low.0) })
            }

            #[inline(always)]
            fn block(self, v: Ymm, index: usize) -> Xmm {
                // SAFETY: the token proves AVX2.
                Xmm(unsafe {
                    match index {
                        0 => _mm256_castsi256_si128(v.0),
                        _ => _mm256_extracti128_si256::<1>(v.0),
                    }
                })
            }

            #[inline(always)]
            fn xor_blocks(self, v: Ymm) -> Xmm {
                self.block(v, 0) ^ self.block(v, 1)
            }

            #[inline(always)]
            fn order_barrier(self, v: Ymm) -> Ymm {
                // SAFETY: the token proves AVX2.
                unsafe { barriers::order_barrier_256(v.0) };
                v
            }
        }
    };
}

ymm!(Avx2, narrow: Ssse3, value_barrier_256, avx512: false);
ymm!(AesNiAvx2, narrow: AesNi, value_barrier_256, avx512: false);
ymm!(Vaes, narrow: AesNi, value_barrier_256, avx512: false);
ymm!(Vpclmulqdq, narrow: PclmulqdqAvx2, value_barrier_256, avx512: false);
ymm!(Avx512, narrow: Avx512Narrow, value_barrier_256_evex, avx512: true, masks: _mm256_maskz_loadu_epi8, _mm256_mask_storeu_epi8);
