//! PMULL, and the choice of it. The feature `aes` stands for both AES and the 64-bit PMULL, in
//! detection as in code generation.

use super::{AesIsa, ArmAes, Neon, neon::Quad};
use crate::carryless::{Carryless, CarrylessMethods, ShiftInByte};
use crate::dispatch::selection;
use crate::{Aes, Isa, Portable, enter, outline};
use core::arch::{aarch64::*, asm};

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
            let (a, b) = (vreinterpretq_p64_u8(a.0), vreinterpretq_p64_u8(b.0));
            vreinterpretq_u8_p128(vmull_high_p64(a, b))
        })
    }

    /// LLVM would make a copy and an insertion of ZIP1.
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
    fn reverse_bytes(self, v: Quad) -> Quad {
        let mut order = self.load_be(0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100).0;
        // SAFETY: NEON is in the baseline, and the template is only a comment. It hides the order,
        // on which LLVM would spend two instructions.
        unsafe {
            asm!("/* {:v} */", inout(vreg) order, options(pure, nomem, nostack, preserves_flags));
            Quad(vqtbl1q_u8(v.0, order))
        }
    }
}

impl ShiftInByte for Neon {
    #[inline(always)]
    fn shift_in_byte(self, before: Quad, v: Quad) -> Quad {
        // SAFETY: NEON is in the baseline.
        Quad(unsafe { vextq_u8::<15>(before.0, v.0) })
    }
}

selection! {
    /// The instruction sets that carry-less products run on, which are those of AES.
    CarrylessIsa { Neon(Neon), ArmAes(ArmAes) }
}

impl CarrylessIsa {
    /// The AES that goes with this choice.
    #[inline(always)]
    pub fn aes(self) -> AesIsa {
        match self {
            Self::Portable => AesIsa::Portable,
            Self::Neon(isa) => AesIsa::Neon(isa),
            Self::ArmAes(isa) => AesIsa::ArmAes(isa),
        }
    }

    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: CarrylessMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Portable => outline!(Portable, methods.portable()),
            Self::Neon(isa) => outline!(isa, methods.shuffles(isa)),
            Self::ArmAes(isa) => enter!(isa, methods.instructions(isa)),
        }
    }
}
