//! The choice of byte shuffles, in builds that have none.

use crate::ShuffleMethods;
use crate::dispatch::selection;

selection! {
    /// The instruction sets that byte shuffles run on.
    ShuffleIsa {}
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
