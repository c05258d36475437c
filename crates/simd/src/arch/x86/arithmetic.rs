//! Arithmetic with SSSE3, AVX2 and AVX-512.

use super::{Avx2, Avx512Widest, Ssse3, xmm::Xmm, ymm::Ymm, zmm::Zmm};
use crate::{Aligned, Isa, Shuffle, arithmetic::Arithmetic, table, unroll};
use core::arch::x86_64::*;

/// The order that rotates each 32-bit lane left by whole bytes.
const fn byte_rotation(bytes: usize) -> Aligned {
    table!(|i| i & !3 | (i + 4 - bytes) & 3)
}

/// Holding a `$vector` must prove that the CPU has the intrinsics, and the features of `$token`.
macro_rules! lanewise {
    ($token:ident: $add32:ident, $add64:ident, $shl:ident, $shr:ident, $shuffle:ident, $mul:ident) => {
        type Factor = Self;

        #[inline(always)]
        fn add32(self, other: Self) -> Self {
            // SAFETY: the vector proves the instructions of this width.
            Self(unsafe { $add32(self.0, other.0) })
        }

        #[inline(always)]
        fn add64(self, other: Self) -> Self {
            // SAFETY: the vector proves the instructions of this width.
            Self(unsafe { $add64(self.0, other.0) })
        }

        #[inline(always)]
        fn shift64(self, count: i32) -> Self {
            // SAFETY: the vector proves the instructions of this width.
            Self(unsafe {
                if count < 0 {
                    $shr(self.0, _mm_cvtsi32_si128(-count))
                } else {
                    $shl(self.0, _mm_cvtsi32_si128(count))
                }
            })
        }

        #[inline(always)]
        fn rotate32<const BITS: i32>(self) -> Self {
            let isa = $token(());
            // With AVX-512, LLVM makes one rotation of the two shifts.
            if const { BITS % 8 == 0 && !$token::HAS_TERNARY_LOGIC } {
                isa.shuffle_bytes(self, &const { byte_rotation(BITS as usize / 8) })
            } else {
                isa.shift_words(self, BITS) | isa.shift_words(self, BITS - 32)
            }
        }

        #[inline(always)]
        fn rotate64<const BITS: i32>(self) -> Self {
            self.shift64(BITS) | self.shift64(BITS - 64)
        }

        #[inline(always)]
        fn rotate_lanes32(self, places: usize) -> Self {
            // SAFETY: the vector proves the instructions of this width.
            Self(unsafe {
                match places % 4 {
                    0 => self.0,
                    1 => $shuffle::<0x93>(self.0),
                    2 => $shuffle::<0x4e>(self.0),
                    _ => $shuffle::<0x39>(self.0),
                }
            })
        }

        #[inline(always)]
        fn factor(self) -> Self {
            self
        }

        #[inline(always)]
        fn add_product(self, a: Self, b: Self) -> Self {
            // SAFETY: the vector proves the instructions of this width.
            self.add64(Self(unsafe { $mul(a.0, b.0) }))
        }
    };
}

impl Arithmetic for Xmm {
    lanewise!(Ssse3: _mm_add_epi32, _mm_add_epi64, _mm_sll_epi64, _mm_srl_epi64, _mm_shuffle_epi32, _mm_mul_epu32);

    #[inline(always)]
    fn rotate_lanes64(self, places: usize) -> Self {
        self.rotate_lanes32(2 * places)
    }

    #[inline(always)]
    fn unzip_blocks(registers: [Self; 4]) -> [Self; 4] {
        registers
    }
}

impl Arithmetic for Ymm {
    lanewise!(Avx2: _mm256_add_epi32, _mm256_add_epi64, _mm256_sll_epi64, _mm256_srl_epi64, _mm256_shuffle_epi32, _mm256_mul_epu32);

    #[inline(always)]
    fn rotate_lanes64(self, places: usize) -> Self {
        // SAFETY: the vector proves AVX2.
        unsafe {
            match places % 4 {
                0 => self,
                1 => Self(_mm256_permute4x64_epi64::<0x93>(self.0)),
                2 => crate::Halves::swap(Avx2(()), self),
                _ => Self(_mm256_permute4x64_epi64::<0x39>(self.0)),
            }
        }
    }

    #[inline(always)]
    fn unzip_blocks([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        // SAFETY: the vectors prove AVX2.
        unsafe {
            [
                Self(_mm256_permute2x128_si256::<0x20>(a.0, b.0)),
                Self(_mm256_permute2x128_si256::<0x20>(c.0, d.0)),
                Self(_mm256_permute2x128_si256::<0x31>(a.0, b.0)),
                Self(_mm256_permute2x128_si256::<0x31>(c.0, d.0)),
            ]
        }
    }
}

impl Arithmetic for Zmm {
    lanewise!(Avx512Widest: _mm512_add_epi32, _mm512_add_epi64, _mm512_sll_epi64, _mm512_srl_epi64, _mm512_shuffle_epi32, _mm512_mul_epu32);

    #[inline(always)]
    fn rotate_lanes64(self, places: usize) -> Self {
        // SAFETY: the vector proves AVX-512.
        Self(unsafe {
            let lanes = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
            let sources = _mm512_sub_epi64(lanes, _mm512_set1_epi64(places as i64));
            _mm512_permutexvar_epi64(sources, self.0)
        })
    }

    #[inline(always)]
    fn unzip_blocks(mut registers: [Self; 4]) -> [Self; 4] {
        unroll!(for _pass in 0..2 {
            let [a, b, c, d] = registers;
            // SAFETY: the vectors prove AVX-512.
            registers = unsafe {
                [
                    Self(_mm512_shuffle_i32x4::<0x88>(a.0, b.0)),
                    Self(_mm512_shuffle_i32x4::<0x88>(c.0, d.0)),
                    Self(_mm512_shuffle_i32x4::<0xdd>(a.0, b.0)),
                    Self(_mm512_shuffle_i32x4::<0xdd>(c.0, d.0)),
                ]
            };
        });
        registers
    }
}
