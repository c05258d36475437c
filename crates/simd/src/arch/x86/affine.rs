//! GFNI's affine maps.

use super::{Avx512, Avx512Narrow, Avx512Widest, xmm::Xmm, ymm::Ymm, zmm::Zmm};
use crate::bytewise::Affine;
use core::arch::x86_64::*;

/// `$token` must prove that the CPU has the intrinsics.
macro_rules! affine {
    ($token:ident, $vector:ident: $map:ident, $invert_and_map:ident) => {
        impl Affine for $token {
            #[inline(always)]
            fn map_bytes(self, v: $vector, matrices: $vector) -> $vector {
                // SAFETY: the token proves GFNI at this width.
                $vector(unsafe { $map::<0>(v.0, matrices.0) })
            }

            #[inline(always)]
            fn map_inverses<const CONSTANT: i32>(self, v: $vector, matrices: $vector) -> $vector {
                // SAFETY: the token proves GFNI at this width.
                $vector(unsafe { $invert_and_map::<CONSTANT>(v.0, matrices.0) })
            }
        }
    };
}

affine!(Avx512Narrow, Xmm: _mm_gf2p8affine_epi64_epi8, _mm_gf2p8affineinv_epi64_epi8);
affine!(Avx512, Ymm: _mm256_gf2p8affine_epi64_epi8, _mm256_gf2p8affineinv_epi64_epi8);
affine!(Avx512Widest, Zmm: _mm512_gf2p8affine_epi64_epi8, _mm512_gf2p8affineinv_epi64_epi8);
