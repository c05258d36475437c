//! The register behind [`Block128`](crate::Block128).

use crate::isa::doubling::CARRIES;
use core::arch::x86_64::*;
use core::mem::transmute;

pub type Register = __m128i;

#[inline(always)]
pub fn and(a: Register, b: Register) -> Register {
    // SAFETY: SSE2 is in the baseline.
    unsafe { _mm_and_si128(a, b) }
}

#[inline(always)]
pub fn or(a: Register, b: Register) -> Register {
    // SAFETY: SSE2 is in the baseline.
    unsafe { _mm_or_si128(a, b) }
}

#[inline(always)]
pub fn xor(a: Register, b: Register) -> Register {
    // SAFETY: SSE2 is in the baseline.
    unsafe { _mm_xor_si128(a, b) }
}

/// Each byte doubles, and takes the top bit of the next. Where SSSE3 is enabled, LLVM merges the two
/// byte shifts into one PALIGNR.
#[inline(always)]
pub fn double(v: Register) -> Register {
    // SAFETY: SSE2 is in the baseline, and the constant is 16 bytes.
    unsafe {
        let overflows = _mm_cmpgt_epi8(_mm_setzero_si128(), v);
        let carries = or(
            _mm_srli_si128::<1>(overflows),
            _mm_slli_si128::<15>(overflows),
        );
        xor(
            _mm_add_epi8(v, v),
            and(carries, transmute::<[u8; 16], Register>(CARRIES)),
        )
    }
}
