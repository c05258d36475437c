//! Doubling in wire order: each byte doubles, and takes the top bit of the next.

use super::{avx2::Ymm, sse::Xmm};
use crate::doubling::{CARRIES, Doubling};
use crate::unroll;
use core::arch::x86_64::*;
use core::mem::transmute;

impl Doubling for Xmm {
    #[inline(always)]
    fn double(self) -> Self {
        // SAFETY: the vector proves SSSE3, and the constant is 16 bytes.
        unsafe {
            let overflows = _mm_cmpgt_epi8(_mm_setzero_si128(), self.0);
            let carries = Self(_mm_alignr_epi8::<1>(overflows, overflows));
            Self(_mm_add_epi8(self.0, self.0))
                ^ carries & Self(transmute::<[u8; 16], __m128i>(CARRIES))
        }
    }
}

impl Doubling for Ymm {
    #[inline(always)]
    fn double(self) -> Self {
        // SAFETY: the vector proves AVX2, and the constant is 32 bytes.
        unsafe {
            let overflows = _mm256_cmpgt_epi8(_mm256_setzero_si256(), self.0);
            let carries = Self(_mm256_alignr_epi8::<1>(overflows, overflows));
            let weights = Self(transmute::<[[u8; 16]; 2], __m256i>([CARRIES; 2]));
            Self(_mm256_add_epi8(self.0, self.0)) ^ carries & weights
        }
    }

    #[inline(always)]
    fn slide_into(self, next: Self) -> Self {
        // SAFETY: the vector proves AVX2.
        Self(unsafe { _mm256_permute2x128_si256::<0x21>(self.0, next.0) })
    }

    /// Multiplies each of the eight blocks by x^8: its first byte moves to the end, and is added
    /// there again times x^7 + x^2 + x.
    #[inline(always)]
    fn continue_doubling(mut registers: [Self; 4]) -> [Self; 4] {
        // SAFETY: the vectors prove AVX2.
        unsafe {
            // Register `i` is the first times x^(2i), so its first byte lies in the first's top two.
            let top_two = _mm256_shuffle_epi8(
                registers[0].0,
                _mm256_set1_epi32(0x8080_0001_u32.cast_signed()),
            );
            let shifted = _mm256_srlv_epi32(top_two, _mm256_setr_epi32(8, 6, 4, 2, 8, 6, 4, 2));
            let first_bytes = Self(shifted) & Self(_mm256_set1_epi32(0xff));
            let reductions = (first_bytes << 7) ^ (first_bytes << 2) ^ (first_bytes << 1);
            unroll!(for i in 0..4 {
                let word = 4 * i as i16;
                let last_two = word << 8 | (word + 1);
                let order = _mm256_broadcastsi128_si256(_mm_setr_epi16(
                    -1, -1, -1, -1, -1, -1, -1, last_two,
                ));
                let rotated = _mm256_alignr_epi8::<1>(registers[i].0, registers[i].0);
                registers[i] = Self(rotated) ^ Self(_mm256_shuffle_epi8(reductions.0, order));
            });
        }
        registers
    }
}
