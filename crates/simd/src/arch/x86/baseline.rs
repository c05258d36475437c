//! The register behind [`Block128`](crate::Block128).

use core::arch::x86_64::*;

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
