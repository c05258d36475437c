//! PCLMULQDQ and VPCLMULQDQ.

use super::extended::{Extended, Features};
use super::{AesNi, Avx512, Ssse3, Vaes, Vpclmulqdq};
use crate::carryless::{Carryless, Slide};
use crate::x86::{avx2::Ymm, sse::Xmm};
use crate::{Aligned, Isa};
use core::arch::x86_64::*;

const REVERSED: Aligned = Aligned([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);

/// `$isa` must prove that the CPU has the intrinsics, and the features of `$aes`.
macro_rules! carryless {
    (
        [$($generics:tt)*] $isa:ty, $aes:ident, $vector:ident:
        $multiply:ident, $load:ident
    ) => {
        impl<$($generics)*> Carryless for $isa {
            type Aes = $aes;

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
                self.opaque(self.permute(v, &REVERSED))
            }

            #[inline(always)]
            fn load_table(self, table: &[Aligned]) -> $vector {
                // SAFETY: the slice is cut to the bytes read, and is aligned to the 16 bytes that
                // the narrow load needs. The tokens prove the instructions of this width.
                $vector(unsafe { $load(table[..Self::BLOCKS].as_ptr().cast()) })
            }
        }
    };
}

carryless!([F: Features] Extended<AesNi, F>, AesNi, Xmm: _mm_clmulepi64_si128, _mm_load_si128);
carryless!([] Extended<Vaes, Vpclmulqdq>, Vaes, Ymm: _mm256_clmulepi64_epi128, _mm256_loadu_si256);
carryless!([] Avx512, Avx512, Ymm: _mm256_clmulepi64_epi128, _mm256_loadu_si256);

impl Slide for Ssse3 {
    #[inline(always)]
    fn slide(self, before: Xmm, v: Xmm) -> Xmm {
        // SAFETY: the token proves SSSE3.
        Xmm(unsafe { _mm_alignr_epi8::<15>(v.0, before.0) })
    }
}
