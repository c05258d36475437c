//! Dispatch for builds without vectors.

pub(crate) mod baseline;
pub(crate) mod bytewise;
pub(crate) mod carryless;
pub(crate) mod shuffle;

use crate::dispatch::selection;
use crate::target::Vectors;
use crate::{AesMethods, Backend};

pub(crate) const VECTORS: Vectors = Vectors {
    widest_blocks: 0,
    baseline_registers: 0,
    baseline_has_broadcast_load: false,
    in_order_cores: false,
    latency: 1,
    aes_adds_key_first: false,
};

/// No bytes, but the alignment of the widest register that a dispatch gives.
#[derive(Clone, Copy)]
pub struct RegisterAlignment;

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
