//! The register behind [`Block128`](crate::Block128).

use super::neon::Quad;
use crate::Doubling;
use core::arch::aarch64::*;

pub type Register = uint8x16_t;

#[inline(always)]
pub fn and(a: Register, b: Register) -> Register {
    // SAFETY: NEON is in the baseline.
    unsafe { vandq_u8(a, b) }
}

#[inline(always)]
pub fn or(a: Register, b: Register) -> Register {
    // SAFETY: NEON is in the baseline.
    unsafe { vorrq_u8(a, b) }
}

#[inline(always)]
pub fn xor(a: Register, b: Register) -> Register {
    // SAFETY: NEON is in the baseline.
    unsafe { veorq_u8(a, b) }
}

#[inline(always)]
pub fn double(v: Register) -> Register {
    Quad(v).double().0
}
