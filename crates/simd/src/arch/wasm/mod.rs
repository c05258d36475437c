//! The token and dispatch for WebAssembly with `simd128`.
//!
//! An engine refuses a whole module if it lacks one instruction, so nothing can be detected at run time.
//! Relaxed SIMD is left out, since its results may differ between engines.

mod arithmetic;
pub(crate) mod baseline;
mod doubling;
mod shuffle;
mod vector;
pub(crate) mod wipe;

use crate::AesMethods;
use crate::carryless::CarrylessMethods;
use crate::dispatch::selection::selections;
use crate::target::Vectors;

/// The host may be any processor, so these describe the weakest.
pub(crate) const VECTORS: Vectors = Vectors {
    widest_blocks: 1,
    baseline_has_32_registers: false,
    baseline_has_broadcast_load: true,
    in_order_cores: true,
    latency: 1,
    aes_adds_key_first: false,
};

/// No bytes, but the alignment of the widest register that a dispatch gives.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct RegisterAlignment;

/// Byte shuffles. The whole build has `simd128`, so there is nothing to detect or turn on.
#[derive(Clone, Copy)]
pub struct Simd128;

impl Simd128 {
    #[inline]
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn with_features<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }
}

selections! {
    AesIsa { Simd128(Simd128) => shuffles }
    CarrylessIsa { Simd128(Simd128) => shuffles }
    BytewiseIsa { Simd128(Simd128) => shuffles }
    ShuffleIsa { Simd128(Simd128) => shuffles }
}

impl AesIsa {
    crate::dispatch::selection::one_width!();

    /// Runs the method for AES instructions, of which WebAssembly has none.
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
