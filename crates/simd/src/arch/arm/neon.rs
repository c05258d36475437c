//! NEON vectors. This module is compiled only where NEON is in the target's baseline.

use super::{ArmAes, Neon};
use crate::{Aligned, Block, Isa, Lookup, arch::token::bits};
use core::arch::{aarch64::*, asm};
use core::mem::transmute;
use hybrid_array::sizes::U8;

/// One block.
#[derive(Clone, Copy)]
pub struct Quad(pub(super) uint8x16_t);

#[inline]
#[target_feature(enable = "neon")]
fn shift_left(v: uint8x16_t, count: u32) -> uint8x16_t {
    vshlq_u8(v, vdupq_n_s8(count as i8))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_right(v: uint8x16_t, count: u32) -> uint8x16_t {
    vshlq_u8(v, vdupq_n_s8(-(count as i8)))
}

bits!(Quad { &: vandq_u8, |: vorrq_u8, ^: veorq_u8, <<: shift_left, >>: shift_right });

macro_rules! neon {
    ($token:ident) => {
        impl Isa for $token {
            type V = Quad;
            type Narrow = Self;
            type EightRegisters = U8;
            const BLOCKS: usize = 1;
            const HAS_32_REGISTERS: bool = true;

            #[inline(always)]
            fn enter<R>(self, f: impl FnOnce() -> R) -> R {
                self.with_features(f)
            }

            #[inline(always)]
            fn narrow(self) -> Self {
                self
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
            fn broadcast(self, v: Quad) -> Quad {
                v
            }

            #[inline(always)]
            fn xor_blocks(self, v: Quad) -> Quad {
                v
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
