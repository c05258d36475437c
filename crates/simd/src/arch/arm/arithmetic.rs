//! Arithmetic with NEON.

use super::Neon;
use super::neon::{Quad, in_lanes};
use crate::{Aligned, Isa, Shuffle, arithmetic::Arithmetic};
use core::arch::aarch64::*;

const ROTATE_BY_A_BYTE: Aligned = Aligned([3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14]);

impl Arithmetic for Quad {
    type Factor = uint32x2_t;

    #[inline(always)]
    fn add32(self, b: Self) -> Self {
        let a = self;
        in_lanes!(32, |a, b| vaddq_u32(a, b))
    }

    #[inline(always)]
    fn add64(self, b: Self) -> Self {
        let a = self;
        in_lanes!(64, |a, b| vaddq_u64(a, b))
    }

    #[inline(always)]
    fn shift64(self, count: i32) -> Self {
        let v = self;
        in_lanes!(64, |v| vshlq_u64(v, vdupq_n_s64(count.into())))
    }

    #[inline(always)]
    fn rotate32<const BITS: i32>(self) -> Self {
        let v = self;
        if const { BITS == 8 } {
            Neon.permute(v, &ROTATE_BY_A_BYTE)
        } else if const { BITS == 16 } {
            in_lanes!(vreinterpretq_u16_u8, vreinterpretq_u8_u16, |v| {
                vrev32q_u16(v)
            })
        } else {
            let low = Neon.shift_words(v, BITS - 32);
            in_lanes!(32, |low, v| vsliq_n_u32::<BITS>(low, v))
        }
    }

    #[inline(always)]
    fn rotate64<const BITS: i32>(self) -> Self {
        let (low, v) = (self.shift64(BITS - 64), self);
        in_lanes!(64, |low, v| vsliq_n_u64::<BITS>(low, v))
    }

    #[inline(always)]
    fn rotate_lanes32(self, places: usize) -> Self {
        // SAFETY: NEON is in the baseline.
        Self(unsafe {
            match places % 4 {
                0 => self.0,
                1 => vextq_u8::<12>(self.0, self.0),
                2 => vextq_u8::<8>(self.0, self.0),
                _ => vextq_u8::<4>(self.0, self.0),
            }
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
    fn factor(self) -> uint32x2_t {
        // SAFETY: NEON is in the baseline.
        unsafe { vmovn_u64(vreinterpretq_u64_u8(self.0)) }
    }

    #[inline(always)]
    fn add_product(self, a: uint32x2_t, b: uint32x2_t) -> Self {
        let sum = self;
        in_lanes!(64, |sum| vmlal_u32(sum, a, b))
    }
}
