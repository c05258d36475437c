//! 128-bit vectors. SSE2 is in the target's baseline; the tokens here all add SSSE3.

use super::{AesNi, Avx512Narrow, Pclmulqdq, PclmulqdqAvx2, Ssse3, items::any_width};
use crate::Isa;
use crate::arch::token::{bits, one_block_vector};
use core::arch::x86_64::*;

/// One block, and proof that the CPU has SSSE3.
#[derive(Clone, Copy)]
pub struct Xmm(pub(super) __m128i);

bits!(Xmm {
    &: _mm_and_si128, |: _mm_or_si128, ^: _mm_xor_si128,
    <<: _mm_sll_epi64(|count| _mm_cvtsi32_si128(count.cast_signed())),
    >>: _mm_srl_epi64(|count| _mm_cvtsi32_si128(count.cast_signed())),
});

/// `$token` must prove the feature of `$barrier`.
macro_rules! xmm {
    ($token:ident, $barrier:ident, avx512: $avx512:literal) => {
        impl Isa for $token {
            one_block_vector!(Xmm(__m128i));
            any_width!(Xmm: _mm_shuffle_epi8, $barrier, avx512: $avx512);
        }
    };
}

xmm!(Ssse3, value_barrier_128, avx512: false);
xmm!(AesNi, value_barrier_128, avx512: false);
xmm!(Pclmulqdq, value_barrier_128, avx512: false);
xmm!(PclmulqdqAvx2, value_barrier_128, avx512: false);
xmm!(Avx512Narrow, value_barrier_128_evex, avx512: true);
