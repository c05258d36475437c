//! A 256-bit register, which holds both [`Halves`].

use super::{Avx2, Avx512, barriers, xmm::Xmm, ymm::Ymm};
use crate::{Aligned, Halves, Isa, Lookup};
use core::arch::{asm, x86_64::*};

/// LLVM would choose VPERMQ, which takes twice as long on AMD's cores.
#[inline]
#[target_feature(enable = "avx2")]
fn swap(v: __m256i) -> __m256i {
    let swapped;
    // SAFETY: the instruction is in AVX2, and touches only its operands.
    unsafe {
        asm!(
            "vperm2i128 {0}, {1}, {1}, 1", lateout(ymm_reg) swapped, in(ymm_reg) v,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    swapped
}

/// LLVM would choose VSHUFPD, and after it the logic instructions for floats.
/// See [`Isa::order_barrier`].
#[inline]
#[target_feature(enable = "avx2")]
fn straddle(a: __m256i, b: __m256i) -> __m256i {
    let straddled;
    // SAFETY: the instruction is in AVX2, and touches only its operands.
    unsafe {
        asm!(
            "vpalignr {}, {}, {}, 8", lateout(ymm_reg) straddled, in(ymm_reg) b, in(ymm_reg) a,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    straddled
}

macro_rules! halves {
    ($token:ident, $barrier:ident) => {
        impl Halves for $token {
            type Whole = Ymm;
            type Half = Xmm;
            const IN_ONE_REGISTER: bool = true;

            #[inline(always)]
            fn join(self, halves: [Xmm; 2]) -> Ymm {
                self.gather(
                    #[inline(always)]
                    |i| halves[i],
                )
            }

            #[inline(always)]
            fn split(self, v: Ymm) -> [Xmm; 2] {
                [self.block(v, 0), self.block(v, 1)]
            }

            #[inline(always)]
            fn load_halves(self, [low, high]: [&Aligned; 2]) -> Ymm {
                self.join([self.narrow().splat(low), self.narrow().splat(high)])
            }

            #[inline(always)]
            fn swap(self, v: Ymm) -> Ymm {
                // SAFETY: the token proves AVX2.
                Ymm(unsafe { swap(v.0) })
            }

            #[inline(always)]
            fn permute_halves(self, v: Ymm, [low, high]: &[Aligned; 2]) -> Ymm {
                // SAFETY: the token proves AVX2, and the feature of `$barrier`.
                Ymm(unsafe {
                    _mm256_shuffle_epi8(v.0, barriers::$barrier(self.load_halves([low, high]).0))
                })
            }

            #[inline(always)]
            fn lookup_halves(self, table: &Aligned, indices: Ymm) -> Ymm {
                self.lookup(table, indices)
            }

            #[inline(always)]
            fn straddle_halves(self, a: Ymm, b: Ymm) -> Ymm {
                // SAFETY: the token proves AVX2.
                Ymm(unsafe { straddle(a.0, b.0) })
            }

            #[inline(always)]
            fn order_barrier_if_one_register(self, v: Ymm) -> Ymm {
                self.order_barrier(v)
            }
        }
    };
}

halves!(Avx2, constant_barrier_256);
halves!(Avx512, constant_barrier_256_evex);
