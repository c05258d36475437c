//! PCLMULQDQ and VPCLMULQDQ.

use super::extended::{Extended, Features};
use super::{AesNi, Avx512, Ssse3, Vaes, Vpclmulqdq};
use crate::arch::x86::{Avx512Widest, avx2::Ymm, sse::Xmm, zmm::Zmm};
use crate::carryless::{Carryless, ShiftInByte};
use crate::{Aes, Aligned, Isa};
use core::{arch::x86_64::*, convert::identity};

const REVERSED: Aligned = Aligned([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);

/// `$isa` must prove that the CPU has the intrinsics, and the features of `$aes` and `$widest`.
macro_rules! carryless {
    (
        [$($generics:tt)*] $isa:ty, $aes:ident, $vector:ident:
        $multiply:ident, widest: $widest:ty = $widen:expr
    ) => {
        impl<$($generics)*> Carryless for $isa {
            type Aes = $aes;
            type Widest = $widest;

            #[inline(always)]
            fn widest(self) -> $widest {
                $widen(self)
            }

            #[inline(always)]
            fn aes(self) -> $aes {
                $aes(())
            }

            #[inline(always)]
            fn multiply_low(self, a: $vector, b: $vector) -> $vector {
                // SAFETY: the tokens prove the instructions of this width.
                $vector(unsafe { $multiply::<0x00>(a.0, b.0) })
            }

            #[inline(always)]
            fn multiply_high(self, a: $vector, b: $vector) -> $vector {
                // SAFETY: the tokens prove the instructions of this width.
                $vector(unsafe { $multiply::<0x11>(a.0, b.0) })
            }

            #[inline(always)]
            fn reverse_bytes(self, v: $vector) -> $vector {
                // Otherwise LLVM merges this with later shuffles, at a loss.
                self.value_barrier(self.permute(v, &REVERSED))
            }
        }
    };
}

carryless!([F: Features] Extended<AesNi, F>, AesNi, Xmm: _mm_clmulepi64_si128, widest: Self = identity);
carryless!([] Extended<Vaes, Vpclmulqdq>, Vaes, Ymm: _mm256_clmulepi64_epi128, widest: Self = identity);
carryless!([] Avx512, Avx512, Ymm: _mm256_clmulepi64_epi128, widest: Avx512Widest = Aes::widest);
carryless!([] Avx512Widest, Avx512Widest, Zmm: _mm512_clmulepi64_epi128, widest: Self = identity);

impl ShiftInByte for Ssse3 {
    #[inline(always)]
    fn shift_in_byte(self, before: Xmm, v: Xmm) -> Xmm {
        // SAFETY: the token proves SSSE3.
        Xmm(unsafe { _mm_alignr_epi8::<15>(v.0, before.0) })
    }
}
