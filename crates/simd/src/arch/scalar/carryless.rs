//! The choice of carry-less multiplication, in builds that have none.

use crate::AesIsa;
use crate::carryless::CarrylessMethods;
use crate::dispatch::selection;

selection! {
    /// The instruction sets that carry-less products run on.
    CarrylessIsa {}
}

impl CarrylessIsa {
    /// The AES that goes with this choice.
    #[inline(always)]
    pub fn aes(self) -> AesIsa {
        AesIsa::Portable
    }

    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: CarrylessMethods>(self, methods: M) -> M::Output {
        methods.portable()
    }
}
