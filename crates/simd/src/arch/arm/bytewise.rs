//! The AES instructions as an S-box.

use super::{ArmAes, Neon, neon::Quad};
use crate::bytewise::{Bytewise, SubBytes};
use crate::{AesRounds, Direction, Isa};
use core::arch::aarch64::*;

impl Bytewise for Neon {
    #[inline(always)]
    fn add_bytes(self, a: Quad, b: Quad) -> Quad {
        // SAFETY: NEON is in the baseline.
        Quad(unsafe { vaddq_u8(a.0, b.0) })
    }
}

impl SubBytes for ArmAes {
    type Bytewise = Neon;
    const AES_BLOCKS: usize = 1;

    #[inline(always)]
    fn bytewise(self) -> Neon {
        Neon
    }

    #[inline(always)]
    fn sub_bytes<D: Direction>(self, v: Quad, key: Quad) -> Quad {
        self.last_round::<D>(self.begin::<D>(v, key), self.zero())
    }
}
