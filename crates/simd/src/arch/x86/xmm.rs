//! 128-bit vectors. SSE2 is in the target's baseline; the tokens here all add SSSE3.

use super::{AesNi, Avx512Narrow, Pclmulqdq, PclmulqdqAvx2, Ssse3, barriers};
use crate::isa::one_block_registers;
use crate::{Aligned, Block, Isa, arch::token::bits};
use core::arch::x86_64::*;
use core::mem::transmute;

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
            type V = Xmm;
            one_block_registers!();
            const HAS_32_REGISTERS: bool = $avx512;
            const HAS_TERNARY_LOGIC: bool = $avx512;

            #[inline(always)]
            fn enter<R>(self, f: impl FnOnce() -> R) -> R {
                self.with_features(f)
            }

            #[inline(always)]
            fn load(self, blocks: &[Block]) -> Xmm {
                // SAFETY: both types are 16 bytes, valid with any bits.
                Xmm(unsafe { transmute::<Block, __m128i>(blocks[0]) })
            }

            #[inline(always)]
            fn store(self, v: Xmm, blocks: &mut [Block]) {
                // SAFETY: both types are 16 bytes, valid with any bits.
                blocks[0] = unsafe { transmute::<__m128i, Block>(v.0) };
            }

            #[inline(always)]
            fn splat(self, block: &Aligned) -> Xmm {
                // SAFETY: both types are 16 bytes, valid with any bits.
                Xmm(unsafe { transmute::<Aligned, __m128i>(*block) })
            }

            #[inline(always)]
            fn permute(self, v: Xmm, order: &Aligned) -> Xmm {
                // SAFETY: the token proves SSSE3.
                Xmm(unsafe { _mm_shuffle_epi8(v.0, self.splat(order).0) })
            }

            #[inline(always)]
            fn value_barrier(self, v: Xmm) -> Xmm {
                // SAFETY: the token proves the feature.
                Xmm(unsafe { barriers::$barrier(v.0) })
            }
        }
    };
}

xmm!(Ssse3, value_barrier_128, avx512: false);
xmm!(AesNi, value_barrier_128, avx512: false);
xmm!(Pclmulqdq, value_barrier_128, avx512: false);
xmm!(PclmulqdqAvx2, value_barrier_128, avx512: false);
xmm!(Avx512Narrow, value_barrier_128_evex, avx512: true);
