//! Tokens and dispatch for x86_64.

mod aes;
mod affine;
mod arithmetic;
mod avx2;
pub(crate) mod baseline;
pub(crate) mod bytewise;
pub(crate) mod carryless;
pub(crate) mod detection;
mod doubling;
mod halves;
mod hiding;
mod masked;
pub(crate) mod shuffle;
mod sse;
mod zmm;

use crate::dispatch::selection;
use crate::target::Vectors;
use crate::{AesMethods, Backend, Portable, Selection, arch::token::token, enter, outline};

pub(crate) const VECTORS: Vectors = Vectors {
    widest_blocks: 4,
    baseline_registers: 16,
    baseline_has_broadcast_load: false,
    in_order_cores: false,
    latency: 1,
    aes_adds_key_first: false,
};

/// No bytes, but the alignment of the widest register that a dispatch gives.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct RegisterAlignment;

token! {
    /// Byte shuffles, 128 bits wide.
    Ssse3: "ssse3"
}
token! {
    /// Byte shuffles, 256 bits wide.
    Avx2: "ssse3", "avx2"
}
token! {
    /// AES instructions, 128 bits wide.
    AesNi: "ssse3", "sse4.1", "aes"
}
token! {
    /// AES instructions on each half of a 256-bit register.
    AesNiAvx2: "ssse3", "sse4.1", "aes", "avx2"
}
token! {
    /// AES instructions, 256 bits wide.
    Vaes: "ssse3", "sse4.1", "aes", "avx2", "vaes"
}
token! {
    /// AVX-512 on 256-bit registers. Skylake, which lowers its clock for AVX-512, lacks the last three.
    Avx512: "ssse3", "sse4.1", "aes", "pclmulqdq", "avx2", "avx512f", "avx512vl", "avx512bw",
    "vaes", "vpclmulqdq", "gfni"
}

/// The features of [`Avx512`], on 128-bit registers.
#[derive(Clone, Copy)]
pub struct Avx512Narrow(());

/// The features of [`Avx512`], on 512-bit registers.
#[derive(Clone, Copy)]
pub struct Avx512Widest(());

impl Avx512Narrow {
    #[inline(always)]
    fn with_features<R>(self, f: impl FnOnce() -> R) -> R {
        Avx512(()).with_features(f)
    }
}

pub(crate) fn detect(backend: Backend) -> bool {
    match backend {
        Backend::Avx2 => Avx2::detect().is_some(),
        Backend::AesNiAvx2 => AesNiAvx2::detect().is_some(),
        _ => AesIsa::detect(backend).is_some(),
    }
}

selection! {
    /// The instruction sets that AES rounds run on.
    AesIsa { Ssse3(Ssse3), AesNi(AesNi), Vaes(Vaes), Avx512(Avx512) }
}

impl AesIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: AesMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Portable => outline!(Portable, methods.portable()),
            Self::Ssse3(isa) => enter!(isa, methods.shuffles(isa)),
            Self::AesNi(isa) => enter!(isa, methods.instructions(isa)),
            Self::Vaes(isa) => enter!(isa, methods.instructions(isa)),
            Self::Avx512(isa) => enter!(isa, methods.instructions(isa)),
        }
    }
}
