//! Tokens and dispatch for carry-less multiplication, which a CPU may lack though it has AES.

mod extended;
mod instructions;

use super::{AesIsa, AesNi, Avx512, Ssse3, Vaes};
use crate::carryless::CarrylessMethods;
use crate::dispatch::selection;
use crate::{Portable, arch::token::token, enter, outline};
use extended::Extended;

token! {
    /// [`AesNi`] and PCLMULQDQ.
    Pclmulqdq: "ssse3", "sse4.1", "aes", "pclmulqdq"
}
token! {
    /// The same in VEX encoding, whose third operand saves copies.
    PclmulqdqAvx2: "ssse3", "sse4.1", "aes", "pclmulqdq", "avx2"
}
token! {
    /// [`Vaes`] and VPCLMULQDQ.
    Vpclmulqdq: "ssse3", "sse4.1", "aes", "pclmulqdq", "avx2", "vaes", "vpclmulqdq"
}

selection! {
    /// The instruction sets that carry-less products run on.
    CarrylessIsa { Ssse3(Ssse3), AesNi(Pclmulqdq), AesNiAvx2(PclmulqdqAvx2), Vaes(Vpclmulqdq), Avx512(Avx512) }
}

impl CarrylessIsa {
    /// The AES that goes with this choice, whose token has all of its features.
    #[inline(always)]
    pub fn aes(self) -> AesIsa {
        match self {
            Self::Portable => AesIsa::Portable,
            Self::Ssse3(isa) => AesIsa::Ssse3(isa),
            Self::AesNi(_) | Self::AesNiAvx2(_) => AesIsa::AesNi(AesNi(())),
            Self::Vaes(_) => AesIsa::Vaes(Vaes(())),
            Self::Avx512(isa) => AesIsa::Avx512(isa),
        }
    }

    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: CarrylessMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Portable => outline!(Portable, methods.portable()),
            Self::Ssse3(isa) => enter!(isa, methods.shuffles(isa)),
            Self::AesNi(features) => {
                let isa = Extended(AesNi(()), features);
                enter!(isa, methods.instructions(isa))
            }
            Self::AesNiAvx2(features) => {
                let isa = Extended(AesNi(()), features);
                enter!(isa, methods.instructions(isa))
            }
            Self::Vaes(features) => {
                let isa = Extended(Vaes(()), features);
                enter!(isa, methods.instructions(isa))
            }
            Self::Avx512(isa) => enter!(isa, methods.instructions(isa)),
        }
    }
}
