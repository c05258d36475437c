//! Tokens and dispatch for aarch64.

mod aes;
mod arithmetic;
pub(crate) mod bytewise;
pub(crate) mod carryless;
mod doubling;
mod neon;
pub(crate) mod shuffle;

use crate::{AesMethods, Backend, Portable, Selection, enter, outline, token::token};

/// Byte shuffles. NEON is in the target's baseline, so there is nothing to detect or turn on.
#[derive(Clone, Copy)]
pub struct Neon;

impl Neon {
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

/// The instruction sets that AES rounds run on.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each variant is its token")]
pub enum AesIsa {
    Portable,
    Neon,
    ArmAes(ArmAes),
}

impl Selection for AesIsa {
    const PORTABLE: Self = Self::Portable;

    #[inline]
    fn detect(backend: Backend) -> Option<Self> {
        match backend {
            Backend::Portable => Some(Self::Portable),
            Backend::Neon => Some(Self::Neon),
            Backend::ArmAes => ArmAes::detect().map(Self::ArmAes),
            _ => None,
        }
    }

    #[inline]
    fn backend(self) -> Backend {
        match self {
            Self::Portable => Backend::Portable,
            Self::Neon => Backend::Neon,
            Self::ArmAes(_) => Backend::ArmAes,
        }
    }
}

impl AesIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: AesMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Portable => outline!(Portable, methods.portable()),
            Self::Neon => outline!(Neon, methods.shuffles(Neon)),
            Self::ArmAes(isa) => enter!(isa, methods.instructions(isa)),
        }
    }
}
