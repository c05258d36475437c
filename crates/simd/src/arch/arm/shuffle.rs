//! Byte shuffles with NEON.

use super::neon::{Quad, in_lanes};
use super::{ArmSha3, Neon};
use crate::{Aligned, Isa, Paired, Shuffle};
use core::arch::aarch64::*;
use core::mem::transmute;
use hybrid_array::sizes::U16;

macro_rules! shuffle {
    ($token:ident { $($more:tt)* }) => {
        impl Shuffle for $token {
            type Single = Self;
            type Widest = Self;
            type Halves = Paired<Self>;
            type SixteenRegisters = U16;

            #[inline(always)]
            fn single(self) -> Self {
                self
            }

            #[inline(always)]
            fn widest(self) -> Self {
                self
            }

            #[inline(always)]
            fn halves(self) -> Paired<Self> {
                Paired(self)
            }

            #[inline(always)]
            fn load_words(self, words: &[u32]) -> Quad {
                // SAFETY: both types are 16 bytes, valid with any bits.
                Quad(unsafe { transmute::<[u32; 4], uint8x16_t>(words[..4].as_chunks().0[0]) })
            }

            #[inline(always)]
            fn repeat_word(self, word: u32) -> Quad {
                // SAFETY: NEON is in the baseline.
                Quad(unsafe { vreinterpretq_u8_u32(vdupq_n_u32(word)) })
            }

            #[inline(always)]
            fn shift_words(self, v: Quad, count: i32) -> Quad {
                in_lanes!(32, |v| vshlq_u32(v, vdupq_n_s32(count)))
            }

            #[inline(always)]
            fn shuffle_bytes(self, v: Quad, order: &Aligned) -> Quad {
                self.permute(v, order)
            }

            #[inline(always)]
            fn zip8(self, a: Quad, b: Quad) -> [Quad; 2] {
                // SAFETY: NEON is in the baseline.
                unsafe { [Quad(vzip1q_u8(a.0, b.0)), Quad(vzip2q_u8(a.0, b.0))] }
            }

            #[inline(always)]
            fn zip32(self, a: Quad, b: Quad) -> [Quad; 2] {
                let low = in_lanes!(32, |a, b| vzip1q_u32(a, b));
                [low, in_lanes!(32, |a, b| vzip2q_u32(a, b))]
            }

            #[inline(always)]
            fn zip64(self, a: Quad, b: Quad) -> [Quad; 2] {
                let low = in_lanes!(64, |a, b| vzip1q_u64(a, b));
                [low, in_lanes!(64, |a, b| vzip2q_u64(a, b))]
            }

            #[inline(always)]
            fn straddle(self, a: Quad, b: Quad) -> Quad {
                // SAFETY: NEON is in the baseline.
                Quad(unsafe { vextq_u8::<8>(a.0, b.0) })
            }

            $($more)*
        }
    };
}

shuffle!(Neon {});
shuffle!(ArmSha3 {
    const HAS_XOR_ROTATE: bool = true;

    #[inline(always)]
    fn xor_rotate64<const BITS: i32>(self, a: Quad, b: Quad) -> Quad {
        self.xar::<BITS>(a, b)
    }
});
