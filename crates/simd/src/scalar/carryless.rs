//! The choice of carry-less multiplication, in builds that have none.

use crate::carryless::CarrylessMethods;
use crate::{AesIsa, Backend, Selection};

/// The instruction sets that carry-less products run on.
#[derive(Clone, Copy)]
pub struct CarrylessIsa;

impl Selection for CarrylessIsa {
    const PORTABLE: Self = Self;

    #[inline]
    fn detect(backend: Backend) -> Option<Self> {
        super::detect(backend).then_some(Self)
    }

    #[inline]
    fn backend(self) -> Backend {
        Backend::Portable
    }
}

impl CarrylessIsa {
    /// Whether this build has any choice but integers.
    pub const HAS_VECTORS: bool = false;

    /// The AES that goes with this choice.
    #[inline(always)]
    pub fn aes(self) -> AesIsa {
        AesIsa
    }

    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: CarrylessMethods>(self, methods: M) -> M::Output {
        methods.portable()
    }
}
