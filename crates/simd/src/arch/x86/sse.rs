//! 128-bit vectors. SSE2 is in the target's baseline; the tokens here all add SSSE3.

use super::{AesNi, Avx512Narrow, Ssse3, hiding};
use crate::{Aligned, Block, Isa, arch::token::bits};
use core::arch::x86_64::*;
use core::mem::transmute;
use hybrid_array::sizes::U8;

/// One block, and proof that the CPU has SSSE3.
#[derive(Clone, Copy)]
pub struct Xmm(pub(super) __m128i);

#[inline]
#[target_feature(enable = "sse2")]
fn shift_left(v: __m128i, count: u32) -> __m128i {
    _mm_sll_epi64(v, _mm_cvtsi32_si128(count.cast_signed()))
}

#[inline]
#[target_feature(enable = "sse2")]
fn shift_right(v: __m128i, count: u32) -> __m128i {
    _mm_srl_epi64(v, _mm_cvtsi32_si128(count.cast_signed()))
}

bits!(Xmm { &: _mm_and_si128, |: _mm_or_si128, ^: _mm_xor_si128, <<: shift_left, >>: shift_right });

/// `$token` must prove the feature of `$opaque`.
macro_rules! sse {
    ($token:ident, $opaque:ident, evex: $evex:literal) => {
        impl Isa for $token {
            type V = Xmm;
            type Narrow = Self;
            type EightRegisters = U8;
            const BLOCKS: usize = 1;
            const HAS_32_REGISTERS: bool = $evex;
            const HAS_TERNARY_LOGIC: bool = $evex;

            #[inline(always)]
            fn enter<R>(self, f: impl FnOnce() -> R) -> R {
                self.with_features(f)
            }

            #[inline(always)]
            fn narrow(self) -> Self {
                self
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
            fn broadcast(self, v: Xmm) -> Xmm {
                v
            }

            #[inline(always)]
            fn xor_blocks(self, v: Xmm) -> Xmm {
                v
            }

            #[inline(always)]
            fn permute(self, v: Xmm, order: &Aligned) -> Xmm {
                // SAFETY: the token proves SSSE3.
                Xmm(unsafe { _mm_shuffle_epi8(v.0, self.splat(order).0) })
            }

            #[inline(always)]
            fn value_barrier(self, v: Xmm) -> Xmm {
                // SAFETY: the token proves the feature.
                Xmm(unsafe { hiding::$opaque(v.0) })
            }
        }
    };
}

sse!(Ssse3, value_barrier_128, evex: false);
sse!(AesNi, value_barrier_128, evex: false);
sse!(Avx512Narrow, value_barrier_128_evex, evex: true);
