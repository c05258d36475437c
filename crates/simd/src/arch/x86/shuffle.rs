//! Byte shuffles with SSSE3, AVX2 and AVX-512.

use super::{
    Avx2, Avx512, Avx512Narrow, Avx512Widest, Ssse3, barriers, xmm::Xmm, ymm::Ymm, zmm::Zmm,
};
use crate::{Aligned, Isa, Lookup, Paired, Shuffle};
use core::arch::x86_64::*;
use core::mem::transmute;
use hybrid_array::sizes::{U16, U32, U64};

/// Each token must prove that the CPU has the intrinsics, and the features of its `$widest` and
/// `$barrier`. Items in braces after a token are its own.
macro_rules! shuffle {
    (
        [$($token:ident($single:ident, $widest:ident, $barrier:ident) $({ $($more:item)* })?),+]
        $vector:ident($raw:ty), words: $words:literal, sixteen: $sixteen:ty,
        halves: $halves:ty = $make_halves:expr;
        $set:ident, $shl:ident, $shr:ident, $equal:ident, $shuffle:ident, $align:ident,
        $low8:ident, $high8:ident, $low32:ident, $high32:ident, $low64:ident, $high64:ident
    ) => {$(
        impl Lookup for $token {
            #[inline(always)]
            fn lookup(self, table: &Aligned, indices: $vector) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $shuffle(self.splat(table).0, indices.0) })
            }

            #[inline(always)]
            fn test_bits(self, v: $vector, bits: $vector) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $equal((v & bits).0, bits.0) })
            }
        }

        impl Shuffle for $token {
            type Single = $single;
            type Widest = $widest;
            type Halves = $halves;
            type SixteenRegisters = $sixteen;
            $($($more)*)?

            #[inline(always)]
            fn single(self) -> $single {
                self.narrow()
            }

            #[inline(always)]
            fn widest(self) -> $widest {
                $widest(())
            }

            #[inline(always)]
            fn halves(self) -> $halves {
                $make_halves(self)
            }

            #[inline(always)]
            fn load_words(self, words: &[u32]) -> $vector {
                let words = words[..$words].as_chunks().0[0];
                // SAFETY: the types have one size, and are valid with any bits.
                $vector(unsafe { transmute::<[u32; $words], $raw>(words) })
            }

            #[inline(always)]
            fn repeat_word(self, word: u32) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $set(word.cast_signed()) })
            }

            #[inline(always)]
            fn shift_words(self, v: $vector, count: i32) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe {
                    if count < 0 {
                        $shr(v.0, _mm_cvtsi32_si128(-count))
                    } else {
                        $shl(v.0, _mm_cvtsi32_si128(count))
                    }
                })
            }

            #[inline(always)]
            fn shuffle_bytes(self, v: $vector, order: &Aligned) -> $vector {
                // The order is hidden: if LLVM sees that it moves whole 16-bit words, it spends two
                // shuffles to save loading it.
                // SAFETY: the token proves the instructions of this width, and the barrier's feature.
                $vector(unsafe { $shuffle(v.0, barriers::$barrier(self.splat(order).0)) })
            }

            #[inline(always)]
            fn zip8(self, a: $vector, b: $vector) -> [$vector; 2] {
                // SAFETY: the token proves the instructions of this width.
                unsafe { [$vector($low8(a.0, b.0)), $vector($high8(a.0, b.0))] }
            }

            #[inline(always)]
            fn zip32(self, a: $vector, b: $vector) -> [$vector; 2] {
                // SAFETY: the token proves the instructions of this width.
                unsafe { [$vector($low32(a.0, b.0)), $vector($high32(a.0, b.0))] }
            }

            #[inline(always)]
            fn zip64(self, a: $vector, b: $vector) -> [$vector; 2] {
                // SAFETY: the token proves the instructions of this width.
                unsafe { [$vector($low64(a.0, b.0)), $vector($high64(a.0, b.0))] }
            }

            #[inline(always)]
            fn straddle(self, a: $vector, b: $vector) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $align::<8>(b.0, a.0) })
            }
        }
    )+};
}

shuffle! {
    [Ssse3(Ssse3, Ssse3, constant_barrier_128), Avx512Narrow(Avx512Narrow, Avx512Narrow, constant_barrier_128_evex)]
    Xmm(__m128i), words: 4, sixteen: U16, halves: Paired<Self> = Paired;
    _mm_set1_epi32, _mm_sll_epi32, _mm_srl_epi32, _mm_cmpeq_epi8, _mm_shuffle_epi8, _mm_alignr_epi8,
    _mm_unpacklo_epi8, _mm_unpackhi_epi8,
    _mm_unpacklo_epi32, _mm_unpackhi_epi32, _mm_unpacklo_epi64, _mm_unpackhi_epi64
}
shuffle! {
    [Avx2(Ssse3, Avx2, constant_barrier_256), Avx512(Avx512Narrow, Avx512Widest, constant_barrier_256_evex)]
    Ymm(__m256i), words: 8, sixteen: U32, halves: Self = core::convert::identity;
    _mm256_set1_epi32, _mm256_sll_epi32, _mm256_srl_epi32, _mm256_cmpeq_epi8, _mm256_shuffle_epi8,
    _mm256_alignr_epi8, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8,
    _mm256_unpacklo_epi32, _mm256_unpackhi_epi32, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64
}
shuffle! {
    [Avx512Widest(Avx512Narrow, Avx512Widest, constant_barrier_512) {
        const HAS_52_BIT_PRODUCTS: bool = true;

        #[inline(always)]
        fn add_product52(self, [low, high]: [Zmm; 2], a: Zmm, b: Zmm) -> [Zmm; 2] {
            // SAFETY: the token proves IFMA.
            unsafe {
                [
                    Zmm(_mm512_madd52lo_epu64(low.0, a.0, b.0)),
                    Zmm(_mm512_madd52hi_epu64(high.0, a.0, b.0)),
                ]
            }
        }
    }]
    Zmm(__m512i), words: 16, sixteen: U64, halves: Avx512 = |_| Avx512(());
    _mm512_set1_epi32, _mm512_sll_epi32, _mm512_srl_epi32, equal_bytes, _mm512_shuffle_epi8,
    _mm512_alignr_epi8, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8,
    _mm512_unpacklo_epi32, _mm512_unpackhi_epi32, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64
}

/// At 512 bits a comparison gives only a mask register.
#[inline]
#[target_feature(enable = "avx512bw")]
fn equal_bytes(a: __m512i, b: __m512i) -> __m512i {
    _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b))
}
