//! Doubling in wire order: each byte doubles, and takes the top bit of the next.

use super::barriers::{constant_barrier_128, constant_barrier_256, constant_barrier_512};
use super::{Avx2, Avx512Widest, Ssse3, xmm::Xmm, ymm::Ymm, zmm::Zmm};
use crate::isa::doubling::{CARRIES, Doubling, one_block_doubling, orders};
use crate::{Aligned, Isa, table, unroll};
use core::arch::x86_64::*;
use core::mem::transmute;

/// In the 16-bit lane `i`, 2 to the power of `(first + i * step) % 8`. Only AVX-512 can shift each such lane
/// by its own count, so products with these stand in for that.
const fn powers_of_2(first: usize, step: usize) -> Aligned {
    table!(|i| if i.is_multiple_of(2) {
        1 << ((first + i / 2 * step) % 8)
    } else {
        0
    })
}

/// The methods for little-endian blocks. Holding a vector must prove that the CPU has the intrinsics, and
/// the features of `$token`.
macro_rules! little_endian {
    ($token:ident: $shuffle:ident, $low:ident, $high:ident, $shift_right:ident, $align:ident, $barrier:ident) => {
        #[inline(always)]
        fn multiples_le(self, number: usize) -> Self {
    const POWERS: [Aligned; 8] = table!(for j in 0..8 => powers_of_2(j, 0));
            let (isa, j) = ($token(()), number * $token::BLOCKS);
            let (powers, order) = (
                isa.load_table(&POWERS[j..]),
                isa.load_table(&orders::PRODUCTS[j..]),
            );
            let every_power = isa.splat(&const { powers_of_2(0, 1) });
            // SAFETY: the vector proves the instructions of this width.
            unsafe {
                // If LLVM knew the factors, it would widen the lanes in order to shift them.
                let (powers, every_power) = ($barrier(powers.0), $barrier(every_power.0));
                let below = $align::<14>(self.0, self.0);
                let rotated = Self($low(self.0, powers)) ^ Self($high(below, powers));
                let top = Self($high(isa.permute(self, &orders::TOP).0, every_power));
                rotated ^ Self($shuffle((top << 7 ^ top << 2 ^ top << 1).0, order.0))
            }
        }

        #[inline(always)]
        fn reductions_le(self) -> Self {
            let isa = $token(());
            let windows = isa.permute(self, &const { orders::windows($token::BLOCKS) });
            let powers = isa.splat(&const { powers_of_2(0, $token::BLOCKS) });
            // SAFETY: the vector proves the instructions of this width.
            let top = Self(unsafe { $shift_right::<8>($low(windows.0, powers.0)) });
            top << 7 ^ top << 2 ^ top << 1
        }

        #[inline(always)]
        fn times_x8_le(self, reductions: Self, number: usize) -> Self {
            let order = $token(()).splat(&orders::PRODUCTS[number]);
            // SAFETY: the vectors prove the instructions of this width.
            unsafe { Self($align::<15>(self.0, self.0)) ^ Self($shuffle(reductions.0, order.0)) }
        }
    };
}

impl Doubling for Xmm {
    one_block_doubling!();
    little_endian!(Ssse3: _mm_shuffle_epi8, _mm_mullo_epi16, _mm_mulhi_epu16, _mm_srli_epi16, _mm_alignr_epi8, constant_barrier_128);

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
    little_endian!(Avx2: _mm256_shuffle_epi8, _mm256_mullo_epi16, _mm256_mulhi_epu16, _mm256_srli_epi16, _mm256_alignr_epi8, constant_barrier_256);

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
    little_endian!(Avx512Widest: _mm512_shuffle_epi8, _mm512_mullo_epi16, _mm512_mulhi_epu16, _mm512_srli_epi16, _mm512_alignr_epi8, constant_barrier_512);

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
