//! The register behind [`Block128`](crate::Block128).

use crate::{arch::token::bits, isa::doubling::CARRIES};
use core::arch::x86_64::*;
use core::mem::transmute;

/// One block. Unlike an `Xmm` it proves nothing, so it may use only SSE2, which is in the baseline.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Register(__m128i);

bits!(Register {
    &: _mm_and_si128, |: _mm_or_si128, ^: _mm_xor_si128,
    <<: _mm_sll_epi64(|count| _mm_cvtsi32_si128(count.cast_signed())),
    >>: _mm_srl_epi64(|count| _mm_cvtsi32_si128(count.cast_signed())),
});

/// Each byte doubles, and takes the top bit of the next. Where SSSE3 is enabled, LLVM merges the two
/// byte shifts into one PALIGNR.
#[inline(always)]
pub fn double(Register(v): Register) -> Register {
    // SAFETY: SSE2 is in the baseline, and the constant is 16 bytes.
    unsafe {
        let overflows = _mm_cmpgt_epi8(_mm_setzero_si128(), v);
        let carries =
            Register(_mm_srli_si128::<1>(overflows)) | Register(_mm_slli_si128::<15>(overflows));
        Register(_mm_add_epi8(v, v)) ^ carries & transmute::<[u8; 16], Register>(CARRIES)
    }
}

#[inline(always)]
pub fn value_barrier(Register(v): Register) -> Register {
    // SAFETY: SSE2 is in the baseline.
    Register(unsafe { super::barriers::value_barrier_128(v) })
}
