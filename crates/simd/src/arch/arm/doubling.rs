//! Doubling in wire order: each byte doubles, and takes the top bit of the next.

use super::{Neon, neon::Quad};
use crate::Isa;
use crate::isa::doubling::{CARRIES, Doubling, one_block_doubling, orders};
use core::arch::{aarch64::*, asm};
use core::mem::transmute;

// SAFETY: both types are 16 bytes, valid with any bits.
const CARRY_VALUES: Quad = Quad(unsafe { transmute::<[u8; 16], uint8x16_t>(CARRIES) });

/// Each byte doubled, and `ff` for each byte that takes a carry.
#[inline(always)]
fn doubled_bytes_and_carries(v: Quad) -> (Quad, Quad) {
    // SAFETY: NEON is in the baseline.
    unsafe {
        let overflows = vcltzq_s8(vreinterpretq_s8_u8(v.0));
        let carries = vextq_u8::<1>(overflows, overflows);
        (Quad(vaddq_u8(v.0, v.0)), Quad(carries))
    }
}

impl Doubling for Quad {
    const HAS_FUSED_DOUBLE_XOR: bool = true;
    one_block_doubling!();

    #[inline(always)]
    fn double(self) -> Self {
        let (bytes, carries) = doubled_bytes_and_carries(self);
        bytes ^ carries & CARRY_VALUES
    }

    /// One bit select does both the AND and an XOR: each carry chooses between `addend ^ CARRY_VALUES`
    /// and `addend`.
    #[inline(always)]
    fn double_xor(self, addend: Self) -> Self {
        let (bytes, mut choice) = doubled_bytes_and_carries(self);
        // LLVM makes more instructions of the intrinsic.
        // SAFETY: NEON is in the baseline, and this changes only its first operand.
        unsafe {
            asm!(
                "bsl {:v}.16b, {:v}.16b, {:v}.16b",
                inout(vreg) choice.0,
                in(vreg) (addend ^ CARRY_VALUES).0,
                in(vreg) addend.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        bytes ^ choice
    }

    #[inline(always)]
    fn multiples_le(self, number: usize) -> Self {
        // SAFETY: NEON is in the baseline.
        let below = Self(unsafe { vextq_u8::<15>(self.0, self.0) });
        let top = Neon.permute(self, &orders::TOP);
        let reductions = times_86(shift_lanes(top, [-16, -15, -14, -13, -12, -11, -10, -9]));
        (self << number as u32 | below >> (8 - number as u32)) ^ lane_to_bottom(reductions, number)
    }

    #[inline(always)]
    fn reductions_le(self) -> Self {
        let windows = Neon.permute(self, &const { orders::windows(1) });
        times_86(shift_lanes(
            shift_lanes(windows, [0, 1, 2, 3, 4, 5, 6, 7]),
            [-8; 8],
        ))
    }

    #[inline(always)]
    fn times_x8_le(self, reductions: Self, number: usize) -> Self {
        // SAFETY: NEON is in the baseline.
        Self(unsafe { vextq_u8::<15>(self.0, self.0) }) ^ lane_to_bottom(reductions, number)
    }
}

/// Shifts each 16-bit lane left by its count, or right if that is negative.
#[inline(always)]
fn shift_lanes(v: Quad, counts: [i16; 8]) -> Quad {
    // SAFETY: NEON is in the baseline, and the counts are 16 bytes.
    Quad(unsafe {
        let counts = transmute::<[i16; 8], int16x8_t>(counts);
        vreinterpretq_u8_u16(vshlq_u16(vreinterpretq_u16_u8(v.0), counts))
    })
}

/// Each 16-bit lane times x^7 + x^2 + x.
#[inline(always)]
fn times_86(v: Quad) -> Quad {
    shift_lanes(v, [7; 8]) ^ shift_lanes(v, [2; 8]) ^ shift_lanes(v, [1; 8])
}

/// One 16-bit lane, and zeros above it.
#[inline(always)]
fn lane_to_bottom(v: Quad, lane: usize) -> Quad {
    // SAFETY: NEON is in the baseline.
    Quad(unsafe { vqtbl1q_u8(v.0, Neon.splat(&orders::PRODUCTS[lane]).0) })
}
