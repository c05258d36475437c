//! PMULL. The feature `aes` stands for both AES and the 64-bit PMULL, in
//! detection as in code generation.

use super::{ArmAes, Neon, neon::Quad};
use crate::carryless::{Carryless, ShiftInByte};
use crate::{Aes, Aligned, Isa};
use core::arch::{aarch64::*, asm};

/// Hides where `v` came from, but leaves LLVM free to move it. Otherwise it loads the two halves of a
/// factor apart, in three instructions.
#[inline(always)]
fn whole(mut v: Quad) -> Quad {
    // SAFETY: the template is only a comment.
    unsafe { asm!("/* {:v} */", inout(vreg) v.0, options(pure, nomem, nostack, preserves_flags)) };
    v
}

impl Carryless for ArmAes {
    type Aes = Self;
    type Widest = Self;

    #[inline(always)]
    fn widest(self) -> Self {
        self
    }

    #[inline(always)]
    fn aes(self) -> Self {
        self
    }

    #[inline(always)]
    fn multiply_low(self, a: Quad, b: Quad) -> Quad {
        let b = whole(b);
        // SAFETY: the token proves PMULL.
        Quad(unsafe {
            let a = vgetq_lane_p64::<0>(vreinterpretq_p64_u8(a.0));
            let b = vgetq_lane_p64::<0>(vreinterpretq_p64_u8(b.0));
            vreinterpretq_u8_p128(vmull_p64(a, b))
        })
    }

    #[inline(always)]
    fn multiply_high(self, a: Quad, b: Quad) -> Quad {
        // SAFETY: the token proves PMULL.
        Quad(unsafe {
            let (a, b) = (vreinterpretq_p64_u8(a.0), vreinterpretq_p64_u8(whole(b).0));
            vreinterpretq_u8_p128(vmull_high_p64(a, b))
        })
    }

    /// ZIP1 is assembly, since LLVM would turn the intrinsic into a copy and an insertion.
    #[inline(always)]
    fn xor_halves(self, a: Quad, b: Quad) -> Quad {
        let low;
        // SAFETY: NEON is in the baseline, and the instruction touches only its operands.
        unsafe {
            asm!(
                "zip1 {:v}.2d, {:v}.2d, {:v}.2d", lateout(vreg) low, in(vreg) a.0, in(vreg) b.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Quad(low) ^ self.zip64(a, b)[1]
    }

    #[inline(always)]
    fn reorder_bytes(self, v: Quad, order: &Aligned) -> Quad {
        // On an order that it knows, LLVM would spend two instructions.
        let order = whole(self.splat(order));
        // SAFETY: NEON is in the baseline.
        Quad(unsafe { vqtbl1q_u8(v.0, order.0) })
    }
}

impl ShiftInByte for Neon {
    #[inline(always)]
    fn shift_in_byte(self, before: Quad, v: Quad) -> Quad {
        // SAFETY: NEON is in the baseline.
        Quad(unsafe { vextq_u8::<15>(before.0, v.0) })
    }
}
