//! Arithmetic with `simd128`.

use super::{Simd128, vector::V128};
use crate::{Shuffle, arithmetic::Arithmetic};
use core::arch::wasm32::*;

impl Arithmetic for V128 {
    /// The two factors, in the first two 32-bit lanes.
    type Factor = Self;

    #[inline(always)]
    fn add32(self, other: Self) -> Self {
        Self(u32x4_add(self.0, other.0))
    }

    #[inline(always)]
    fn add64(self, other: Self) -> Self {
        Self(u64x2_add(self.0, other.0))
    }

    #[inline(always)]
    fn shift64(self, count: i32) -> Self {
        let shift = if count < 0 { u64x2_shr } else { u64x2_shl };
        Self(shift(self.0, count.unsigned_abs()))
    }

    #[inline(always)]
    fn rotate32<const BITS: i32>(self) -> Self {
        if const { BITS == 16 } {
            Self(u16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(self.0, self.0))
        } else {
            Simd128.shift_words(self, BITS) | Simd128.shift_words(self, BITS - 32)
        }
    }

    #[inline(always)]
    fn rotate64<const BITS: i32>(self) -> Self {
        self.shift64(BITS) | self.shift64(BITS - 64)
    }

    #[inline(always)]
    fn rotate_lanes32(self, places: usize) -> Self {
        let v = self.0;
        Self(match places % 4 {
            0 => v,
            1 => u32x4_shuffle::<3, 0, 1, 2>(v, v),
            2 => u32x4_shuffle::<2, 3, 0, 1>(v, v),
            _ => u32x4_shuffle::<1, 2, 3, 0>(v, v),
        })
    }

    #[inline(always)]
    fn rotate_lanes64(self, places: usize) -> Self {
        self.rotate_lanes32(2 * places)
    }

    #[inline(always)]
    fn unzip_blocks(registers: [Self; 4]) -> [Self; 4] {
        registers
    }

    #[inline(always)]
    fn factor(self) -> Self {
        Self(u32x4_shuffle::<0, 2, 0, 2>(self.0, self.0))
    }

    #[inline(always)]
    fn add_product(self, a: Self, b: Self) -> Self {
        self.add64(Self(u64x2_extmul_low_u32x4(a.0, b.0)))
    }
}
