//! The control of the inlining guard: a program in which a vector wrapper stays a function because
//! its address is taken, and an intrinsic does because its caller lacks the target feature.

use std::hint::black_box;

use bitlane_simd::{Aligned, Isa, Portable};

fn main() {
    black_box(Portable::permute as fn(Portable, u128, &Aligned) -> u128);

    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("aes") {
        use std::arch::x86_64::{_mm_aesimc_si128, _mm_setzero_si128};
        // SAFETY: AES-NI was detected above, and SSE2 is part of x86_64.
        black_box(unsafe { _mm_aesimc_si128(black_box(_mm_setzero_si128())) });
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("aes") {
        use std::arch::aarch64::{vaesimcq_u8, vdupq_n_u8};
        // SAFETY: the AES extension was detected above, and it implies NEON.
        black_box(unsafe { vaesimcq_u8(black_box(vdupq_n_u8(0))) });
    }
}
