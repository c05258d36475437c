//! 512-bit vectors, for long inputs. Only [`Avx512Widest`] can make a [`Zmm`].
//!
//! On a Zen 5 they do twice the work of 256 bits. On Intel's cores they give no more AES rounds a
//! cycle, but the rounds then use one execution port, which frees another for the work between them.

use super::items::{any_width, masked, wide_vector};
use super::{Avx512Narrow, Avx512Widest, xmm::Xmm};
use crate::{Isa, arch::token::bits};
use core::arch::x86_64::*;
use hybrid_array::sizes::U32;

/// Four blocks, and proof that the CPU has the features of [`Avx512Widest`], whose token its methods make.
#[derive(Clone, Copy)]
pub struct Zmm(pub(super) __m512i);

bits!(Zmm {
    &: _mm512_and_si512, |: _mm512_or_si512, ^: _mm512_xor_si512,
    <<: _mm512_sll_epi64(|count| _mm_cvtsi32_si128(count.cast_signed())),
    >>: _mm512_srl_epi64(|count| _mm_cvtsi32_si128(count.cast_signed())),
});

impl Isa for Avx512Widest {
    type EightRegisters = U32;
    wide_vector!(Zmm(__m512i), narrow: Avx512Narrow);
    any_width!(Zmm: _mm512_shuffle_epi8, value_barrier_512, avx512: true);
    masked!(Zmm: _mm512_maskz_loadu_epi8, _mm512_mask_storeu_epi8);

    #[inline(always)]
    fn enter<R>(self, f: impl FnOnce() -> R) -> R {
        self.narrow().enter(f)
    }

    #[inline(always)]
    fn broadcast(self, v: Xmm) -> Zmm {
        // SAFETY: the token proves AVX-512.
        Zmm(unsafe { _mm512_broadcast_i32x4(v.0) })
    }

    #[inline(always)]
    fn widen(self, v: Xmm) -> Zmm {
        // SAFETY: the token proves AVX-512.
        Zmm(unsafe { _mm512_zextsi128_si512(v.0) })
    }

    #[inline(always)]
    fn gather(self, block: impl Fn(usize) -> Xmm) -> Zmm {
        let [a, b, c, d] = [block(0).0, block(1).0, block(2).0, block(3).0];
        // SAFETY: the token proves AVX-512.
        Zmm(unsafe {
            let two = _mm512_inserti32x4::<1>(_mm512_castsi128_si512(a), b);
            _mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(two, c), d)
        })
    }

    #[inline(always)]
    fn block(self, v: Zmm, index: usize) -> Xmm {
        // SAFETY: the token proves AVX-512.
        Xmm(unsafe {
            match index {
                0 => _mm512_castsi512_si128(v.0),
                1 => _mm512_extracti32x4_epi32::<1>(v.0),
                2 => _mm512_extracti32x4_epi32::<2>(v.0),
                _ => _mm512_extracti32x4_epi32::<3>(v.0),
            }
        })
    }

    #[inline(always)]
    fn xor_blocks(self, v: Zmm) -> Xmm {
        self.block(v, 0) ^ self.block(v, 1) ^ self.block(v, 2) ^ self.block(v, 3)
    }
}
