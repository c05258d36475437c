//! NEON vectors. This module is compiled only where NEON is in the target's baseline.

use super::{ArmAes, ArmSha3, Neon};
use crate::arch::token::{bits, one_block_vector};
use crate::{Aligned, Isa, Lookup};
use core::arch::{aarch64::*, asm};

/// One block.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Quad(pub(super) uint8x16_t);

bits!(Quad {
    &: vandq_u8, |: vorrq_u8, ^: veorq_u8,
    <<: vshlq_u8(|count| vdupq_n_s8(count as i8)),
    >>: vshlq_u8(|count| vdupq_n_s8(-(count as i8))),
});

/// `$body`, with each of the named vectors seen as lanes of another width. It may use only NEON.
macro_rules! in_lanes {
    (32, |$($v:ident),+| $body:expr) => {
        in_lanes!(vreinterpretq_u32_u8, vreinterpretq_u8_u32, |$($v),+| $body)
    };
    (64, |$($v:ident),+| $body:expr) => {
        in_lanes!(vreinterpretq_u64_u8, vreinterpretq_u8_u64, |$($v),+| $body)
    };
    ($from_bytes:ident, $to_bytes:ident, |$($v:ident),+| $body:expr) => {
        // SAFETY: NEON is in the baseline.
        unsafe {
            $(let $v = $from_bytes($v.0);)+
            Quad($to_bytes($body))
        }
    };
}
pub(super) use in_lanes;

macro_rules! neon {
    ($token:ident) => {
        impl Isa for $token {
            one_block_vector!(Quad(uint8x16_t));
            // arm64ec reserves sixteen of them, but runs the same code as aarch64, which is tested.
            const HAS_32_REGISTERS: bool = true;

            #[inline(always)]
            fn permute(self, v: Quad, order: &Aligned) -> Quad {
                // SAFETY: NEON is in the baseline.
                Quad(unsafe { vqtbl1q_u8(v.0, self.splat(order).0) })
            }

            #[inline(always)]
            fn value_barrier(self, mut v: Quad) -> Quad {
                // SAFETY: the template is only a comment.
                unsafe {
                    asm!("/* {:v} */", inout(vreg) v.0, options(nomem, nostack, preserves_flags));
                }
                v
            }
        }

        impl Lookup for $token {
            #[inline(always)]
            fn lookup(self, table: &Aligned, indices: Quad) -> Quad {
                // SAFETY: NEON is in the baseline.
                Quad(unsafe { vqtbl1q_u8(self.splat(table).0, indices.0) })
            }

            /// NEON shifts each byte by itself, so the high nibble needs no mask.
            #[inline(always)]
            fn nibbles(self, v: Quad) -> [Quad; 2] {
                [v & self.repeat(0x0f), v >> 4]
            }

            #[inline(always)]
            fn test_bits(self, v: Quad, bits: Quad) -> Quad {
                // SAFETY: NEON is in the baseline.
                Quad(unsafe { vtstq_u8(v.0, bits.0) })
            }
        }
    };
}

neon!(Neon);
neon!(ArmAes);
neon!(ArmSha3);
