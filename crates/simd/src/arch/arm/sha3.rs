//! XAR, from the SHA-3 extension.

use super::{ArmSha3, neon::Quad};
use core::arch::asm;

impl ArmSha3 {
    /// Rotates each 64-bit lane of `a ^ b` left.
    #[inline(always)]
    pub(super) fn xar<const BITS: i32>(self, a: Quad, b: Quad) -> Quad {
        // The intrinsic rotates right, and its generic argument cannot be computed from ours.
        #[inline]
        #[target_feature(enable = "sha3")]
        fn xar<const BITS: i32>(a: Quad, b: Quad) -> Quad {
            let rotated;
            // SAFETY: the function has the feature, and the instruction touches only its operands.
            unsafe {
                asm!(
                    "xar {:v}.2d, {:v}.2d, {:v}.2d, #{}",
                    lateout(vreg) rotated, in(vreg) a.0, in(vreg) b.0, const 64 - BITS,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            Quad(rotated)
        }
        // SAFETY: the token proves the SHA-3 extension.
        unsafe { xar::<BITS>(a, b) }
    }
}
