//! Doubling in wire order: each byte doubles, and takes the top bit of the next.

use super::{xmm::Xmm, ymm::Ymm, zmm::Zmm};
use crate::isa::doubling::{CARRIES, Doubling, one_block_doubling};
use crate::unroll;
use core::arch::x86_64::*;
use core::mem::transmute;

impl Doubling for Xmm {
    one_block_doubling!();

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
            let carry_values = Self(transmute::<[[u8; 16]; 2], __m256i>([CARRIES; 2]));
            Self(_mm256_add_epi8(self.0, self.0)) ^ carries & carry_values
        }
    }

    #[inline(always)]
    fn shift_blocks_into(self, next: Self, _: usize) -> Self {
        // SAFETY: the vector proves AVX2.
        Self(unsafe { _mm256_permute2x128_si256::<0x21>(self.0, next.0) })
    }

    /// Multiplies each of the eight blocks by x^8: its first byte moves to the end, and is added
    /// there again times x^7 + x^2 + x.
    #[inline(always)]
    fn continue_doubling<const N: usize>(mut registers: [Self; N]) -> [Self; N] {
        const { assert!(N == 4) };
        // SAFETY: the vectors prove AVX2.
        unsafe {
            // Register `i` is register 0 times x^(2i), so the byte that it shifts out is a window of
            // register 0's top two bytes. One vector thus holds the reductions of all four registers.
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

impl Doubling for Zmm {
    #[inline(always)]
    fn double(self) -> Self {
        // SAFETY: the vector proves AVX-512's byte instructions, and the constant is 64 bytes.
        unsafe {
            // At 512 bits a comparison gives only a mask register. A shuffle stands in for it, since it
            // gives zero wherever the top bit of its index is set.
            let ones = _mm512_set1_epi8(-1);
            let next = _mm512_alignr_epi8::<1>(self.0, self.0);
            let carries = Self(_mm512_shuffle_epi8(ones, next)) ^ Self(ones);
            let carry_values = Self(transmute::<[[u8; 16]; 4], __m512i>([CARRIES; 4]));
            Self(_mm512_add_epi8(self.0, self.0)) ^ carries & carry_values
        }
    }

    #[inline(always)]
    fn shift_blocks_into(self, next: Self, blocks: usize) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe {
            match blocks {
                1 => _mm512_alignr_epi64::<6>(next.0, self.0),
                2 => _mm512_alignr_epi64::<4>(next.0, self.0),
                _ => _mm512_alignr_epi64::<2>(next.0, self.0),
            }
        })
    }

    /// As with 256 bits, but by x^16: the first two bytes of each block move to its end.
    #[inline(always)]
    fn continue_doubling<const N: usize>(mut registers: [Self; N]) -> [Self; N] {
        const { assert!(N == 4) };
        // SAFETY: the vectors prove AVX-512's byte instructions.
        unsafe {
            let top_four = _mm512_shuffle_epi8(registers[0].0, _mm512_set1_epi32(0x0001_0203));
            let shifted = _mm512_srlv_epi32(top_four, _mm512_setr4_epi32(16, 12, 8, 4));
            let first_two = Self(shifted) & Self(_mm512_set1_epi32(0xffff));
            let reductions = (first_two << 7) ^ (first_two << 2) ^ (first_two << 1);
            unroll!(for i in 0..4 {
                let last_four = 0x0001_0203 + 0x0404_0404 * i as i32;
                let order = _mm512_setr4_epi32(-1, -1, -1, last_four);
                let rotated = _mm512_alignr_epi8::<2>(registers[i].0, registers[i].0);
                registers[i] = Self(rotated) ^ Self(_mm512_shuffle_epi8(reductions.0, order));
            });
        }
        registers
    }
}
