//! The AES instructions as an S-box, and the choice among them.

use super::{AesNi, AesNiAvx2, Avx2, Ssse3, Vaes, avx2::Ymm, sse::Xmm};
use crate::bytewise::{Bytewise, BytewiseMethods, SubBytes};
use crate::{AesIsa, AesRounds, Backend, Direction, Halves, Isa, Selection};
use core::arch::x86_64::*;

impl Bytewise for Ssse3 {
    #[inline(always)]
    fn add_bytes(self, a: Xmm, b: Xmm) -> Xmm {
        // SAFETY: SSE2 is in the baseline.
        Xmm(unsafe { _mm_add_epi8(a.0, b.0) })
    }
}

impl Bytewise for Avx2 {
    #[inline(always)]
    fn add_bytes(self, a: Ymm, b: Ymm) -> Ymm {
        // SAFETY: the token proves AVX2.
        Ymm(unsafe { _mm256_add_epi8(a.0, b.0) })
    }
}

/// The features of `$token` must include those of `$bytewise`.
macro_rules! sub_bytes {
    ($token:ident, $bytewise:ident, |$isa:ident, $v:ident| $body:expr) => {
        impl SubBytes for $token {
            type Bytewise = $bytewise;

            #[inline(always)]
            fn bytewise(self) -> $bytewise {
                $bytewise(())
            }

            #[inline(always)]
            fn sub_bytes<D: Direction>(self, v: Self::V, key: Self::V) -> Self::V {
                let ($isa, $v) = (self, v ^ key);
                $body
            }
        }
    };
}

sub_bytes!(AesNi, Ssse3, |isa, v| isa.last_round::<D>(v, isa.zero()));
sub_bytes!(Vaes, Avx2, |isa, v| isa.last_round::<D>(v, isa.zero()));
sub_bytes!(AesNiAvx2, Avx2, |isa, v| {
    let (halves, narrow) = (isa.bytewise(), isa.narrow());
    let [low, high] = halves.split(v);
    halves.join([
        narrow.last_round::<D>(low, narrow.zero()),
        narrow.last_round::<D>(high, narrow.zero()),
    ])
});

/// The instruction sets that an S-box akin to AES's runs on.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each variant is its token")]
pub enum BytewiseIsa {
    Aes(AesIsa),
    AesNiAvx2(AesNiAvx2),
}

impl Selection for BytewiseIsa {
    const PORTABLE: Self = Self::Aes(AesIsa::PORTABLE);

    #[inline]
    fn detect(backend: Backend) -> Option<Self> {
        match backend {
            Backend::AesNiAvx2 => AesNiAvx2::detect().map(Self::AesNiAvx2),
            _ => AesIsa::detect(backend).map(Self::Aes),
        }
    }

    #[inline]
    fn backend(self) -> Backend {
        match self {
            Self::Aes(isa) => isa.backend(),
            Self::AesNiAvx2(_) => Backend::AesNiAvx2,
        }
    }
}

impl BytewiseIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: BytewiseMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Aes(AesIsa::Portable) => methods.portable(),
            Self::Aes(AesIsa::Ssse3(isa)) => methods.shuffles(isa),
            Self::Aes(AesIsa::AesNi(isa)) => methods.instructions(isa),
            Self::Aes(AesIsa::Vaes(isa)) => methods.instructions(isa),
            Self::AesNiAvx2(isa) => methods.instructions(isa),
        }
    }
}
