//! The public names of the instruction sets.

use crate::Selection;
use crate::arch::{AesIsa, BytewiseIsa, CarrylessIsa, MorusIsa, ShuffleIsa};
use core::fmt;

/// The instruction set that a cipher runs on.
///
/// Every backend gives the same bytes and is written to run in constant time. `docs/backends.md` in the
/// repository says which algorithm has which.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    /// Bitsliced integer code, for any target.
    Portable,
    /// x86_64 byte shuffles, 128 bits wide.
    Ssse3,
    /// x86_64 byte shuffles, 256 bits wide.
    Avx2,
    /// x86_64 AES instructions, 128 bits wide.
    AesNi,
    /// x86_64 AES instructions, 256 bits wide, with AVX2.
    Vaes,
    /// aarch64 byte shuffles. On 32-bit Arm, NEON for MORUS and ChaCha20.
    Neon,
    /// aarch64 AES instructions.
    ArmAes,
    /// x86_64 AES instructions, 128 bits wide, with AVX2 for the work around them.
    AesNiAvx2,
    /// x86_64 AVX-512 with IFMA, VAES and GFNI, as from Ice Lake and Zen 4 on.
    Avx512,
    /// WebAssembly byte shuffles, in a build with `-C target-feature=+simd128`.
    Simd128,
    /// aarch64 byte shuffles, with XAR from the SHA-3 extension.
    ArmSha3,
}

impl Backend {
    /// Among the backends that one CPU has, a later one is faster.
    pub(crate) const ALL: [Self; 11] = [
        Self::Portable,
        Self::Ssse3,
        Self::Avx2,
        Self::AesNi,
        Self::AesNiAvx2,
        Self::Vaes,
        Self::Avx512,
        Self::Neon,
        Self::ArmAes,
        Self::ArmSha3,
        Self::Simd128,
    ];

    /// The backends that this CPU and this build can run. Not every algorithm has code for each.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|backend| backend.detect())
    }

    fn detect(self) -> bool {
        AesIsa::detect(self).is_some()
            || CarrylessIsa::detect(self).is_some()
            || BytewiseIsa::detect(self).is_some()
            || ShuffleIsa::detect(self).is_some()
            || MorusIsa::detect(self).is_some()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Ssse3 => "ssse3",
            Self::Avx2 => "avx2",
            Self::AesNi => "aes-ni",
            Self::AesNiAvx2 => "aes-ni-avx2",
            Self::Vaes => "vaes",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::ArmAes => "arm-aes",
            Self::ArmSha3 => "arm-sha3",
            Self::Simd128 => "simd128",
        })
    }
}
