//! Barriers for each width of register. Those named `evex` are for code with AVX-512.
//!
//! Only the class `zmm_reg` reaches AVX-512's registers from 16 up, whatever the value's width.

use core::arch::{asm, x86_64::*};

/// A barrier that hides a value. With the option `pure` LLVM may move it, such as out of a loop, which
/// suits constants.
macro_rules! barrier {
    ($name:ident: $raw:ty, $class:ident, $template:literal, $feature:literal $(, $pure:ident)?) => {
        #[inline]
        #[target_feature(enable = $feature)]
        pub fn $name(mut v: $raw) -> $raw {
            // SAFETY: the template is only a comment.
            unsafe { asm!($template, inout($class) v, options($($pure,)? nomem, nostack, preserves_flags)) };
            v
        }
    };
}

barrier!(value_barrier_128: __m128i, xmm_reg, "/* {} */", "sse2");
barrier!(value_barrier_256: __m256i, ymm_reg, "/* {} */", "avx2");
barrier!(value_barrier_128_evex: __m128i, zmm_reg, "/* {:x} */", "avx512vl");
barrier!(value_barrier_256_evex: __m256i, zmm_reg, "/* {:y} */", "avx512vl");
barrier!(value_barrier_512: __m512i, zmm_reg, "/* {} */", "avx512f");
barrier!(constant_barrier_128: __m128i, xmm_reg, "/* {} */", "sse2", pure);
barrier!(constant_barrier_256: __m256i, ymm_reg, "/* {} */", "avx2", pure);
barrier!(constant_barrier_128_evex: __m128i, zmm_reg, "/* {:x} */", "avx512vl", pure);
barrier!(constant_barrier_256_evex: __m256i, zmm_reg, "/* {:y} */", "avx512vl", pure);
barrier!(constant_barrier_512: __m512i, zmm_reg, "/* {} */", "avx512f", pure);

/// Needs `v` in a register here, but hides nothing.
#[inline]
#[target_feature(enable = "avx2")]
pub fn order_barrier_256(v: __m256i) {
    // SAFETY: the template is only a comment.
    unsafe { asm!("/* {} */", in(ymm_reg) v, options(nomem, nostack, preserves_flags)) };
}
