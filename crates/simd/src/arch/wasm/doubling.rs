//! Doubling in both byte orders.

use super::{Simd128, vector::V128};
use crate::isa::doubling::{CARRIES, Doubling, one_block_doubling};
use crate::{Aligned, Isa, arithmetic::Arithmetic, bytewise::Bytewise};
use core::arch::wasm32::*;

impl Doubling for V128 {
    one_block_doubling!();

    /// Each byte doubles, and takes the top bit of the next.
    #[inline(always)]
    fn double(self) -> Self {
        let overflows = i8x16_lt(self.0, i8x16_splat(0));
        let carries = u8x16_shuffle::<1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0>(
            overflows, overflows,
        );
        Simd128.add_bytes(self, self) ^ Self(carries) & Simd128.splat(&Aligned(CARRIES))
    }

    #[inline(always)]
    fn multiples_le(self, number: usize) -> Self {
        match number {
            0 => self,
            _ => times_x_to_the(self, number as i32),
        }
    }

    /// Lanes cannot shift by different counts, so each product is found where it is needed.
    #[inline(always)]
    fn reductions_le(self) -> Self {
        Simd128.zero()
    }

    #[inline(always)]
    fn times_x8_le(self, _: Self, _: usize) -> Self {
        times_x_to_the(self, 8)
    }
}

/// Multiplies a little-endian block by x^`n`, for `n` from 1 to 8. The block rotates, and the bits that
/// come round are added again times x^7 + x^2 + x.
#[inline(always)]
fn times_x_to_the(v: V128, n: i32) -> V128 {
    let carries = v.rotate_lanes64(1).shift64(n - 64);
    let top = carries & Simd128.load_le(0xff);
    v.shift64(n) ^ carries ^ top << 7 ^ top << 2 ^ top << 1
}
