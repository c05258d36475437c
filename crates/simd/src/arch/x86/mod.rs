//! Tokens and dispatch for x86_64.

mod aes;
mod affine;
mod arithmetic;
mod barriers;
pub(crate) mod baseline;
mod bytewise;
mod carryless;
pub(crate) mod detection;
mod doubling;
mod halves;
mod items;
mod shuffle;
pub(crate) mod wipe;
mod xmm;
mod ymm;
mod zmm;

use crate::arch::token::token;
use crate::carryless::CarrylessMethods;
use crate::dispatch::{lent::Lent, selection::selections};
use crate::target::Vectors;
use crate::{AesMethods, Portable, outline};

pub(crate) const VECTORS: Vectors = Vectors {
    widest_blocks: 4,
    baseline_has_32_registers: false,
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
    /// Byte shuffles, 256 bits wide. BMI2 came with AVX2. Its MULX takes any registers, which saves
    /// moves in Poly1305.
    Avx2: "ssse3", "avx2", "bmi2"
}
token! {
    /// AES instructions, 128 bits wide.
    AesNi: "ssse3", "sse4.1", "aes"
}
token! {
    /// AES instructions on each half of a 256-bit register.
    AesNiAvx2: "ssse3", "sse4.1", "aes", "avx2", "bmi2"
}
token! {
    /// AES instructions, 256 bits wide.
    Vaes: "ssse3", "sse4.1", "aes", "avx2", "bmi2", "vaes"
}
token! {
    /// [`AesNi`] and carry-less multiplication.
    Pclmulqdq: "ssse3", "sse4.1", "aes", "pclmulqdq"
}
token! {
    /// [`Pclmulqdq`] in the VEX encoding of AVX, whose third operand saves copies of registers.
    PclmulqdqAvx2: "ssse3", "sse4.1", "aes", "pclmulqdq", "avx2", "bmi2"
}
token! {
    /// [`Vaes`] and carry-less multiplication, 256 bits wide.
    Vpclmulqdq: "ssse3", "sse4.1", "aes", "pclmulqdq", "avx2", "bmi2", "vaes", "vpclmulqdq"
}
token! {
    /// AVX-512 on 256-bit registers. The last four features also rule out Skylake, which lowers its
    /// clock for AVX-512.
    Avx512: "ssse3", "sse4.1", "aes", "pclmulqdq", "avx2", "bmi2", "avx512f", "avx512vl", "avx512bw",
    "avx512ifma", "vaes", "vpclmulqdq", "gfni"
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

selections! {
    AesIsa {
        Ssse3(Ssse3) => shuffles,
        AesNi(AesNi) => instructions,
        Vaes(Vaes) => instructions,
        Avx512(Avx512) => instructions,
    }
    CarrylessIsa {
        Ssse3(Ssse3) => shuffles,
        AesNi(Pclmulqdq) => instructions,
        AesNiAvx2(PclmulqdqAvx2) => instructions,
        Vaes(Vpclmulqdq) => instructions,
        Avx512(Avx512) => instructions,
    }
    BytewiseIsa {
        Ssse3(Ssse3) => shuffles,
        AesNi(AesNi) => instructions,
        AesNiAvx2(AesNiAvx2) => instructions,
        Vaes(Vaes) => instructions,
        Avx512(Avx512) => affine,
    }
    ShuffleIsa {
        Ssse3(Ssse3) => shuffles,
        Avx2(Avx2) => shuffles,
        Avx512(Avx512) => shuffles,
    }
}

impl AesIsa {
    /// VAES in the place of AVX-512, whose larger frames take longer to wipe.
    #[inline(always)]
    pub fn for_short_inputs(self) -> Self {
        match self {
            // This token proves all the features of `Vaes`.
            Self::Avx512(_) => Self::Vaes(Vaes(())),
            _ => self,
        }
    }

    /// Like [`Self::dispatch`], but AVX-512 takes the code for VAES, which is then compiled only once.
    /// It suits code for short inputs, which gains little from AVX-512.
    #[inline(always)]
    pub fn dispatch_short<M: AesMethods>(self, methods: M) -> M::Output {
        Lent::to(
            methods,
            #[inline(always)]
            |methods| match self {
                Self::Portable => outline!(Portable, methods.take().portable()),
                Self::Ssse3(isa) => outline!(isa, methods.take().shuffles(isa)),
                Self::AesNi(isa) => {
                    outline!(isa, callee_stack: 64, methods.take().instructions(isa))
                }
                Self::Vaes(_) | Self::Avx512(_) => {
                    // Each of these tokens proves all the features of `Vaes`.
                    let isa = Vaes(());
                    outline!(isa, callee_stack: 64, methods.take().instructions(isa))
                }
            },
        )
    }

    /// Runs the method for AES instructions, if there are any, on the one token that all such
    /// backends include. Code that gains nothing from wider registers is then compiled only once.
    #[inline(always)]
    pub fn dispatch_narrowest<M: AesMethods>(self, methods: M) -> Option<M::Output> {
        match self {
            Self::Portable | Self::Ssse3(_) => None,
            Self::AesNi(_) | Self::Vaes(_) | Self::Avx512(_) => {
                // Each of these tokens proves all the features of `AesNi`.
                let isa = AesNi(());
                Some(outline!(isa, callee_stack: 64, methods.instructions(isa)))
            }
        }
    }
}

impl CarrylessIsa {
    /// [`AesIsa::dispatch_narrowest`] for carry-less instructions.
    #[inline(always)]
    pub fn dispatch_narrowest<M: CarrylessMethods>(self, methods: M) -> Option<M::Output> {
        match self {
            Self::Portable | Self::Ssse3(_) => None,
            Self::AesNi(_) | Self::AesNiAvx2(_) | Self::Vaes(_) | Self::Avx512(_) => {
                // Each of these tokens proves all the features of `Pclmulqdq`.
                let isa = Pclmulqdq(());
                Some(outline!(isa, methods.instructions(isa)))
            }
        }
    }
}
