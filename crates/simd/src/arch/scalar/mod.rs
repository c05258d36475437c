//! Dispatch for builds without vectors.

pub(crate) mod baseline;
pub(crate) mod wipe;

use crate::AesMethods;
use crate::carryless::CarrylessMethods;
use crate::dispatch::selection::selections;
use crate::target::Vectors;

pub(crate) const VECTORS: Vectors = Vectors {
    widest_blocks: 0,
    baseline_has_32_registers: false,
    baseline_has_broadcast_load: false,
    in_order_cores: false,
    latency: 1,
    aes_adds_key_first: false,
};

/// No bytes, but the alignment of the widest register that a dispatch gives.
#[derive(Clone, Copy)]
pub struct RegisterAlignment;

selections! {
    AesIsa {}
    CarrylessIsa {}
    BytewiseIsa {}
    ShuffleIsa {}
}

impl AesIsa {
    crate::dispatch::selection::one_width!();

    /// Runs the method for AES instructions, if there are any, on the one token that all such
    /// backends include. Code that gains nothing from wider registers is then compiled only once.
    #[inline(always)]
    pub fn dispatch_narrowest<M: AesMethods>(self, _: M) -> Option<M::Output> {
        None
    }
}

impl CarrylessIsa {
    /// [`AesIsa::dispatch_narrowest`] for carry-less instructions.
    #[inline(always)]
    pub fn dispatch_narrowest<M: CarrylessMethods>(self, _: M) -> Option<M::Output> {
        None
    }
}
