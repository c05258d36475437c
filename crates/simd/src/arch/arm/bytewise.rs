//! The AES instructions as an S-box, and the choice of them.

use super::{ArmAes, Neon, neon::Quad};
use crate::bytewise::{Bytewise, BytewiseMethods, SubBytes};
use crate::dispatch::selection;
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

    #[inline(always)]
    fn bytewise(self) -> Neon {
        Neon
    }

    #[inline(always)]
    fn sub_bytes<D: Direction>(self, v: Quad, key: Quad) -> Quad {
        self.last_round::<D>(self.begin::<D>(v, key), self.zero())
    }
}

selection! {
    /// The instruction sets that an S-box akin to AES's runs on.
    BytewiseIsa { Neon(Neon), ArmAes(ArmAes) }
}

impl BytewiseIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: BytewiseMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Portable => methods.portable(),
            Self::Neon(isa) => methods.shuffles(isa),
            Self::ArmAes(isa) => methods.instructions(isa),
        }
    }
}
