//! 256-bit vectors. The tokens here all prove AVX2, and only they can make a [`Ymm`].

use super::{
    AesNi, AesNiAvx2, Avx2, Avx512, Avx512Narrow, Ssse3, Vaes, hiding, masked::masked, sse::Xmm,
};
use crate::{Aligned, Block, Isa, arch::token::bits};
use core::arch::x86_64::*;
use hybrid_array::sizes::U16;

/// Two blocks, and proof that the CPU has AVX2.
#[derive(Clone, Copy)]
pub struct Ymm(pub(super) __m256i);

#[inline]
#[target_feature(enable = "avx2")]
fn shift_left(v: __m256i, count: u32) -> __m256i {
    _mm256_sll_epi64(v, _mm_cvtsi32_si128(count.cast_signed()))
}

#[inline]
#[target_feature(enable = "avx2")]
fn shift_right(v: __m256i, count: u32) -> __m256i {
    _mm256_srl_epi64(v, _mm_cvtsi32_si128(count.cast_signed()))
}

bits!(Ymm { &: _mm256_and_si256, |: _mm256_or_si256, ^: _mm256_xor_si256, <<: shift_left, >>: shift_right });

/// The features of `$token` must include those of `$narrow`, `$opaque`, `$load` and `$store`.
macro_rules! avx2 {
    ($token:ident, narrow: $narrow:ident, $opaque:ident, evex: $evex:literal $(, masks: $load:ident, $store:ident)?) => {
        impl Isa for $token {
            type V = Ymm;
            type Narrow = $narrow;
            type EightRegisters = U16;
            const BLOCKS: usize = 2;
            const HAS_32_REGISTERS: bool = $evex;
            const HAS_TERNARY_LOGIC: bool = $evex;
            $(masked!(Ymm: $load, $store);)?

            #[inline(always)]
            fn enter<R>(self, f: impl FnOnce() -> R) -> R {
                self.with_features(f)
            }

            #[inline(always)]
            fn narrow(self) -> $narrow {
                $narrow(())
            }

            #[inline(always)]
            fn load(self, blocks: &[Block]) -> Ymm {
                // SAFETY: the slice is cut to the 32 bytes read, which need no alignment.
                Ymm(unsafe { blocks[..2].as_ptr().cast::<__m256i>().read_unaligned() })
            }

            #[inline(always)]
            fn store(self, v: Ymm, blocks: &mut [Block]) {
                // SAFETY: the slice is cut to the 32 bytes written, which need no alignment.
                unsafe {
                    blocks[..2]
                        .as_mut_ptr()
                        .cast::<__m256i>()
                        .write_unaligned(v.0)
                }
            }

            #[inline(always)]
            fn splat(self, block: &Aligned) -> Ymm {
                self.broadcast(self.narrow().splat(block))
            }

            #[inline(always)]
            fn load_table(self, table: &[Aligned]) -> Ymm {
                // SAFETY: the slice is cut to the 32 bytes read, which need no alignment.
                Ymm(unsafe { table[..2].as_ptr().cast::<__m256i>().read_unaligned() })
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
            fn permute(self, v: Ymm, order: &Aligned) -> Ymm {
                // SAFETY: the token proves AVX2.
                Ymm(unsafe { _mm256_shuffle_epi8(v.0, self.splat(order).0) })
            }

            #[inline(always)]
            fn value_barrier(self, v: Ymm) -> Ymm {
                // SAFETY: the token proves the feature.
                Ymm(unsafe { hiding::$opaque(v.0) })
            }

            #[inline(always)]
            fn order_barrier(self, v: Ymm) -> Ymm {
                // SAFETY: the token proves AVX2.
                unsafe { hiding::order_barrier_256(v.0) };
                v
            }
        }
    };
}

avx2!(Avx2, narrow: Ssse3, value_barrier_256, evex: false);
avx2!(AesNiAvx2, narrow: AesNi, value_barrier_256, evex: false);
avx2!(Vaes, narrow: AesNi, value_barrier_256, evex: false);
avx2!(Avx512, narrow: Avx512Narrow, value_barrier_256_evex, evex: true, masks: _mm256_maskz_loadu_epi8, _mm256_mask_storeu_epi8);
