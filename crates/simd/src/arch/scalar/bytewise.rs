//! The choice of an S-box, in builds without vectors.

use crate::bytewise::BytewiseMethods;
use crate::dispatch::selection;

selection! {
    /// The instruction sets that an S-box akin to AES's runs on.
    BytewiseIsa {}
}

impl BytewiseIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: BytewiseMethods>(self, methods: M) -> M::Output {
        methods.portable()
    }
}
