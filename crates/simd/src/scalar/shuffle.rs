//! The choice of byte shuffles, in builds that have none.

use crate::{Backend, Selection, ShuffleMethods};

/// The instruction sets that byte shuffles run on.
#[derive(Clone, Copy)]
pub struct ShuffleIsa;

impl Selection for ShuffleIsa {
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

impl ShuffleIsa {
    /// The blocks in the widest register of this build, or 0 if it has no vectors.
    pub const MAX_BLOCKS: usize = 0;

    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: ShuffleMethods>(self, methods: M) -> M::Output {
        methods.portable()
    }
}
