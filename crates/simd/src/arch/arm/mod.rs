//! Tokens and dispatch for aarch64.

mod aes;
mod arithmetic;
pub(crate) mod baseline;
mod bytewise;
mod carryless;
pub(crate) mod detection;
mod doubling;
mod neon;
mod sha3;
mod shuffle;
pub(crate) mod wipe;

use crate::arch::token::token;
use crate::carryless::CarrylessMethods;
use crate::dispatch::selection::selections;
use crate::target::Vectors;
use crate::{AesMethods, outline};

pub(crate) const VECTORS: Vectors = Vectors {
    widest_blocks: 1,
    baseline_has_32_registers: true,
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

token! {
    /// The SHA-3 extension, for its XAR.
    ArmSha3: "sha3"
}

selections! {
    AesIsa { Neon(Neon) => shuffles, ArmAes(ArmAes) => instructions }
    CarrylessIsa { Neon(Neon) => shuffles, ArmAes(ArmAes) => instructions }
    BytewiseIsa { Neon(Neon) => shuffles, ArmAes(ArmAes) => instructions }
    ShuffleIsa { Neon(Neon) => shuffles }
    RotationIsa { Neon(Neon) => shuffles, ArmSha3(ArmSha3) => shuffles }
}

impl AesIsa {
    crate::dispatch::selection::one_width!();

    /// Runs the method for AES instructions, if there are any, on the one token that all such
    /// backends include. Code that gains nothing from wider registers is then compiled only once.
    #[inline(always)]
    pub fn dispatch_narrowest<M: AesMethods>(self, methods: M) -> Option<M::Output> {
        match self {
            Self::Portable | Self::Neon(_) => None,
            Self::ArmAes(isa) => Some(outline!(isa, callee_stack: 64, methods.instructions(isa))),
        }
    }
}

impl CarrylessIsa {
    /// [`AesIsa::dispatch_narrowest`] for carry-less instructions.
    #[inline(always)]
    pub fn dispatch_narrowest<M: CarrylessMethods>(self, methods: M) -> Option<M::Output> {
        match self {
            Self::Portable | Self::Neon(_) => None,
            Self::ArmAes(isa) => Some(outline!(isa, methods.instructions(isa))),
        }
    }
}
