//! Byte shuffles with SSSE3, AVX2 and AVX-512, and the choice among them.

use super::{Avx2, Avx512, Avx512Narrow, Ssse3, avx2::Ymm, hiding, sse::Xmm};
use crate::dispatch::selection;
use crate::{Aligned, Isa, Paired, Portable, Shuffle, ShuffleMethods, enter, outline};
use core::arch::x86_64::*;
use core::mem::transmute;
use hybrid_array::sizes::{U16, U32};

/// Each token must prove that the CPU has the intrinsics, and the feature of its `$hide`.
macro_rules! shuffle {
    (
        [$($token:ident($single:ident, $hide:ident)),+]
        $vector:ident($raw:ty), words: $words:literal, sixteen: $sixteen:ty,
        halves: $halves:ty = $make_halves:expr;
        $set:ident, $shl:ident, $shr:ident, $equal:ident, $shuffle:ident, $align:ident,
        $low8:ident, $high8:ident, $low32:ident, $high32:ident, $low64:ident, $high64:ident
    ) => {$(
        impl Shuffle for $token {
            type Single = $single;
            type Halves = $halves;
            type SixteenRegisters = $sixteen;

            #[inline(always)]
            fn single(self) -> $single {
                self.narrow()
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
            fn test_bits(self, v: $vector, bits: $vector) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $equal((v & bits).0, bits.0) })
            }

            #[inline(always)]
            fn permute_once(self, v: $vector, order: &Aligned) -> $vector {
                // Where LLVM sees that 16-bit words move, it spends two shuffles to save a constant.
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $shuffle(v.0, hiding::$hide(self.splat(order).0)) })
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
    [Ssse3(Ssse3, hoistable_128), Avx512Narrow(Avx512Narrow, hoistable_128_evex)]
    Xmm(__m128i), words: 4, sixteen: U16, halves: Paired<Self> = Paired;
    _mm_set1_epi32, _mm_sll_epi32, _mm_srl_epi32, _mm_cmpeq_epi8, _mm_shuffle_epi8, _mm_alignr_epi8,
    _mm_unpacklo_epi8, _mm_unpackhi_epi8,
    _mm_unpacklo_epi32, _mm_unpackhi_epi32, _mm_unpacklo_epi64, _mm_unpackhi_epi64
}
shuffle! {
    [Avx2(Ssse3, hoistable_256), Avx512(Avx512Narrow, hoistable_256_evex)]
    Ymm(__m256i), words: 8, sixteen: U32, halves: Self = core::convert::identity;
    _mm256_set1_epi32, _mm256_sll_epi32, _mm256_srl_epi32, _mm256_cmpeq_epi8, _mm256_shuffle_epi8,
    _mm256_alignr_epi8, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8,
    _mm256_unpacklo_epi32, _mm256_unpackhi_epi32, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64
}

selection! {
    /// The instruction sets that byte shuffles run on.
    ShuffleIsa { Ssse3(Ssse3), Avx2(Avx2), Avx512(Avx512) }
}

impl ShuffleIsa {
    /// The blocks in the widest register that shuffles take in this build, or 0 if it has no vectors.
    pub const MAX_BLOCKS: usize = 2;

    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: ShuffleMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Portable => outline!(Portable, methods.portable()),
            Self::Ssse3(isa) => enter!(isa, methods.shuffles(isa)),
            Self::Avx2(isa) => enter!(isa, methods.shuffles(isa)),
            Self::Avx512(isa) => enter!(isa, methods.shuffles(isa)),
        }
    }
}
