//! Doubling in wire order: each byte doubles, and takes the top bit of the next.

use super::neon::Quad;
use crate::doubling::{CARRIES, Doubling};
use core::arch::aarch64::*;
use core::mem::transmute;

impl Doubling for Quad {
    #[inline(always)]
    fn double(self) -> Self {
        // SAFETY: NEON is in the baseline, and the constant is 16 bytes.
        unsafe {
            let overflows = vcltzq_s8(vreinterpretq_s8_u8(self.0));
            let carries = Self(vextq_u8::<1>(overflows, overflows));
            Self(vaddq_u8(self.0, self.0))
                ^ carries & Self(transmute::<[u8; 16], uint8x16_t>(CARRIES))
        }
    }
}
