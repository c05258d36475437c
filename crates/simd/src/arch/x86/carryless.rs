//! PCLMULQDQ and VPCLMULQDQ.

use super::{AesNi, Avx512, Avx512Widest, Pclmulqdq, PclmulqdqAvx2, Ssse3, Vaes, Vpclmulqdq};
use super::{xmm::Xmm, ymm::Ymm, zmm::Zmm};
use crate::carryless::{Carryless, ShiftInByte};
use crate::{Aligned, Isa};
use core::arch::x86_64::*;

/// `$token` must prove that the CPU has the intrinsic, and the features of `$aes` and `$widest`.
macro_rules! carryless {
    ($token:ident, aes: $aes:ident, widest: $widest:ident, $vector:ident: $multiply:ident) => {
        impl Carryless for $token {
            type Aes = $aes;
            type Widest = $widest;

            #[inline(always)]
            fn widest(self) -> $widest {
                $widest(())
            }

            #[inline(always)]
            fn aes(self) -> $aes {
                $aes(())
            }

            #[inline(always)]
            fn multiply_low(self, a: $vector, b: $vector) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $multiply::<0x00>(a.0, b.0) })
            }

            #[inline(always)]
            fn multiply_high(self, a: $vector, b: $vector) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $multiply::<0x11>(a.0, b.0) })
            }

            #[inline(always)]
            fn reorder_bytes(self, v: $vector, order: &Aligned) -> $vector {
                // Without the barrier LLVM merges this with later shuffles, into slower code.
                self.value_barrier(self.permute(v, order))
            }
        }
    };
}

carryless!(Pclmulqdq, aes: AesNi, widest: Pclmulqdq, Xmm: _mm_clmulepi64_si128);
carryless!(PclmulqdqAvx2, aes: AesNi, widest: PclmulqdqAvx2, Xmm: _mm_clmulepi64_si128);
carryless!(Vpclmulqdq, aes: Vaes, widest: Vpclmulqdq, Ymm: _mm256_clmulepi64_epi128);
carryless!(Avx512, aes: Avx512, widest: Avx512Widest, Ymm: _mm256_clmulepi64_epi128);
carryless!(Avx512Widest, aes: Avx512Widest, widest: Avx512Widest, Zmm: _mm512_clmulepi64_epi128);

impl ShiftInByte for Ssse3 {
    #[inline(always)]
    fn shift_in_byte(self, before: Xmm, v: Xmm) -> Xmm {
        // SAFETY: the token proves SSSE3.
        Xmm(unsafe { _mm_alignr_epi8::<15>(v.0, before.0) })
    }
}
