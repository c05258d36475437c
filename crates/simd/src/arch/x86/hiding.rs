//! Empty assembly, through which LLVM loses sight of a value, or must have it ready.
//!
//! Only the class `zmm_reg` reaches AVX-512's registers from 16 up, whatever the value's width.

use core::arch::{asm, x86_64::*};

/// With the option `pure`, the result may be computed elsewhere, such as before a loop.
macro_rules! hiding {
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

hiding!(value_barrier_128: __m128i, xmm_reg, "/* {} */", "sse2");
hiding!(value_barrier_256: __m256i, ymm_reg, "/* {} */", "avx2");
hiding!(value_barrier_128_evex: __m128i, zmm_reg, "/* {:x} */", "avx512vl");
hiding!(value_barrier_256_evex: __m256i, zmm_reg, "/* {:y} */", "avx512vl");
hiding!(value_barrier_512: __m512i, zmm_reg, "/* {} */", "avx512f");
hiding!(constant_barrier_128: __m128i, xmm_reg, "/* {} */", "sse2", pure);
hiding!(constant_barrier_256: __m256i, ymm_reg, "/* {} */", "avx2", pure);
hiding!(constant_barrier_128_evex: __m128i, zmm_reg, "/* {:x} */", "avx512vl", pure);
hiding!(constant_barrier_256_evex: __m256i, zmm_reg, "/* {:y} */", "avx512vl", pure);
hiding!(constant_barrier_512: __m512i, zmm_reg, "/* {} */", "avx512f", pure);

/// Needs `v` in a register here, but hides nothing.
#[inline]
#[target_feature(enable = "avx2")]
pub fn order_barrier_256(v: __m256i) {
    // SAFETY: the template is only a comment.
    unsafe { asm!("/* {} */", in(ymm_reg) v, options(nomem, nostack, preserves_flags)) };
}
