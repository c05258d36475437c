//! The choice of an S-box, in builds without vectors.

use crate::bytewise::BytewiseMethods;
use crate::{AesIsa, Backend, Selection};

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
        methods.portable()
    }
}
