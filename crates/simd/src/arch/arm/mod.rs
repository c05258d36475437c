//! Tokens and dispatch for aarch64.

mod aes;
mod arithmetic;
pub(crate) mod baseline;
pub(crate) mod bytewise;
pub(crate) mod carryless;
pub(crate) mod detection;
mod doubling;
mod neon;
pub(crate) mod shuffle;

use crate::dispatch::selection;
use crate::target::Vectors;
use crate::{AesMethods, Backend, Portable, Selection, arch::token::token, enter, outline};

pub(crate) const VECTORS: Vectors = Vectors {
    widest_blocks: 1,
    baseline_registers: 32,
    baseline_has_broadcast_load: true,
    in_order_cores: true,
    latency: 2,
    aes_adds_key_first: true,
};

/// No bytes, but the alignment of the widest register that a dispatch gives.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct RegisterAlignment;

/// Byte shuffles. NEON is in the target's baseline, so there is nothing to detect or turn on.
#[derive(Clone, Copy)]
pub struct Neon;

impl Neon {
    #[inline]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn with_features<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }
}

token! {
    /// AES instructions.
    ArmAes: "aes"
}

pub(crate) fn detect(backend: Backend) -> bool {
    AesIsa::detect(backend).is_some()
}

selection! {
    /// The instruction sets that AES rounds run on.
    AesIsa { Neon(Neon), ArmAes(ArmAes) }
}

impl AesIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: AesMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Portable => outline!(Portable, methods.portable()),
            Self::Neon(isa) => outline!(isa, methods.shuffles(isa)),
            Self::ArmAes(isa) => enter!(isa, methods.instructions(isa)),
        }
    }
}
