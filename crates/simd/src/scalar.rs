//! Dispatch for builds without vectors.

pub(crate) mod bytewise;
pub(crate) mod carryless;
pub(crate) mod shuffle;

use crate::{AesMethods, Backend, Selection};

pub(crate) fn detect(backend: Backend) -> bool {
    backend == Backend::Portable
}

/// The instruction sets that AES rounds run on.
#[derive(Clone, Copy)]
pub struct AesIsa;

impl Selection for AesIsa {
    const PORTABLE: Self = Self;

    #[inline]
    fn detect(backend: Backend) -> Option<Self> {
        detect(backend).then_some(Self)
    }

    #[inline]
    fn backend(self) -> Backend {
        Backend::Portable
    }
}

impl AesIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: AesMethods>(self, methods: M) -> M::Output {
        methods.portable()
    }
}
