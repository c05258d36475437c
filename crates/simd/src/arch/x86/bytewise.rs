//! The AES instructions as an S-box.

use super::{AesNi, AesNiAvx2, Avx2, Avx512, Avx512Narrow, Avx512Widest, Ssse3, Vaes};
use super::{xmm::Xmm, ymm::Ymm, zmm::Zmm};
use crate::bytewise::{Bytewise, SubBytes};
use crate::{AesRounds, Direction, Halves, Isa};
use core::arch::x86_64::*;

/// Each token must prove that the CPU has the intrinsic.
macro_rules! bytewise {
    ([$($token:ident),+], $vector:ident: $add:ident) => {$(
        impl Bytewise for $token {
            #[inline(always)]
            fn add_bytes(self, a: $vector, b: $vector) -> $vector {
                // SAFETY: the token proves the instructions of this width.
                $vector(unsafe { $add(a.0, b.0) })
            }
        }
    )+};
}

bytewise!([Ssse3, Avx512Narrow], Xmm: _mm_add_epi8);
bytewise!([Avx2, Avx512], Ymm: _mm256_add_epi8);
bytewise!([Avx512Widest], Zmm: _mm512_add_epi8);

/// The features of `$token` must include those of `$bytewise`.
macro_rules! sub_bytes {
    ($token:ident, $bytewise:ident, $aes_blocks:literal, |$isa:ident, $v:ident| $body:expr) => {
        impl SubBytes for $token {
            type Bytewise = $bytewise;
            const AES_BLOCKS: usize = $aes_blocks;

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

sub_bytes!(AesNi, Ssse3, 1, |isa, v| isa.last_round::<D>(v, isa.zero()));
sub_bytes!(Vaes, Avx2, 2, |isa, v| isa.last_round::<D>(v, isa.zero()));
sub_bytes!(AesNiAvx2, Avx2, 1, |isa, v| {
    let (halves, narrow) = (isa.bytewise(), isa.narrow());
    let [low, high] = halves.split(v);
    halves.join([
        narrow.last_round::<D>(low, narrow.zero()),
        narrow.last_round::<D>(high, narrow.zero()),
    ])
});
