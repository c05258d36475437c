//! NEON vectors. This module is compiled only where NEON is in the target's baseline.

use super::{ArmAes, Neon};
use crate::isa::one_block_registers;
use crate::{Aligned, Block, Isa, Lookup, arch::token::bits};
use core::arch::{aarch64::*, asm};
use core::mem::transmute;

/// One block.
#[derive(Clone, Copy)]
pub struct Quad(pub(super) uint8x16_t);

bits!(Quad {
    &: vandq_u8, |: vorrq_u8, ^: veorq_u8,
    <<: vshlq_u8(|count| vdupq_n_s8(count as i8)),
    >>: vshlq_u8(|count| vdupq_n_s8(-(count as i8))),
});

macro_rules! neon {
    ($token:ident) => {
        impl Isa for $token {
            type V = Quad;
            one_block_registers!();
            // arm64ec reserves sixteen of them, but runs the same code as aarch64, which is tested.
            const HAS_32_REGISTERS: bool = true;

            #[inline(always)]
            fn enter<R>(self, f: impl FnOnce() -> R) -> R {
                self.with_features(f)
            }

            #[inline(always)]
            fn load(self, blocks: &[Block]) -> Quad {
                // SAFETY: both types are 16 bytes, valid with any bits.
                Quad(unsafe { transmute::<Block, uint8x16_t>(blocks[0]) })
            }

            #[inline(always)]
            fn store(self, v: Quad, blocks: &mut [Block]) {
                // SAFETY: both types are 16 bytes, valid with any bits.
                blocks[0] = unsafe { transmute::<uint8x16_t, Block>(v.0) };
            }

            #[inline(always)]
            fn splat(self, block: &Aligned) -> Quad {
                // SAFETY: both types are 16 bytes, valid with any bits.
                Quad(unsafe { transmute::<Aligned, uint8x16_t>(*block) })
            }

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

            #[inline(always)]
            fn high_nibbles(self, v: Quad) -> Quad {
                v >> 4
            }

            #[inline(always)]
            fn spread_bit(self, v: Quad, bit: usize) -> Quad {
                // SAFETY: NEON is in the baseline.
                Quad(unsafe { vtstq_u8(v.0, self.repeat(1 << bit).0) })
            }
        }
    };
}

neon!(Neon);
neon!(ArmAes);
