//! Dispatch for builds without vectors.

pub(crate) mod bytewise;
pub(crate) mod carryless;
pub(crate) mod shuffle;

use crate::dispatch::selection;
use crate::{AesMethods, Backend};

pub(crate) fn detect(backend: Backend) -> bool {
    backend == Backend::Portable
}

selection! {
    /// The instruction sets that AES rounds run on.
    AesIsa {}
}

impl AesIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: AesMethods>(self, methods: M) -> M::Output {
        methods.portable()
    }
}
