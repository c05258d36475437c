//! The AES instructions as an S-box, and the choice of them.

use super::{ArmAes, Neon, neon::Quad};
use crate::bytewise::{Bytewise, BytewiseMethods, SubBytes};
use crate::{AesIsa, AesRounds, Backend, Direction, Isa, Selection};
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

/// The instruction sets that an S-box akin to AES's runs on.
#[derive(Clone, Copy)]
pub struct BytewiseIsa(AesIsa);

impl Selection for BytewiseIsa {
    const PORTABLE: Self = Self(AesIsa::PORTABLE);

    #[inline]
    fn detect(backend: Backend) -> Option<Self> {
        AesIsa::detect(backend).map(Self)
    }

    #[inline]
    fn backend(self) -> Backend {
        self.0.backend()
    }
}

impl BytewiseIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: BytewiseMethods>(self, methods: M) -> M::Output {
        match self.0 {
            AesIsa::Portable => methods.portable(),
            AesIsa::Neon => methods.shuffles(Neon),
            AesIsa::ArmAes(isa) => methods.instructions(isa),
        }
    }
}
