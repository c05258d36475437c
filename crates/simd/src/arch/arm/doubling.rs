//! Doubling in wire order: each byte doubles, and takes the top bit of the next.

use super::neon::Quad;
use crate::isa::doubling::{CARRIES, Doubling, one_block_doubling};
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
}
