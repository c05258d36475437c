//! The vector, and what works on its bits and bytes.

use super::Simd128;
use crate::arch::token::{bits, one_block_vector};
use crate::bytewise::Bytewise;
use crate::{Aligned, Isa, Lookup, Shuffle};
use core::arch::wasm32::*;

/// One block.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct V128(pub(super) v128);

// Engines on x86 need several instructions to shift bytes, and one to shift words.
bits!(V128 {
    &: v128_and, |: v128_or, ^: v128_xor,
    <<: u32x4_shl(|count| count),
    >>: u32x4_shr(|count| count),
});

impl Isa for Simd128 {
    one_block_vector!(V128(v128));

    #[inline(always)]
    fn permute(self, v: V128, order: &Aligned) -> V128 {
        self.shuffle_bytes(v, order)
    }

    /// Stable Rust has no assembly here, and it is the engine that assigns registers.
    #[inline(always)]
    fn value_barrier(self, v: V128) -> V128 {
        v
    }
}

impl Lookup for Simd128 {
    #[inline(always)]
    fn lookup(self, table: &Aligned, indices: V128) -> V128 {
        V128(u8x16_swizzle(self.splat(table).0, indices.0))
    }

    #[inline(always)]
    fn test_bits(self, v: V128, bits: V128) -> V128 {
        V128(u8x16_eq((v & bits).0, bits.0))
    }
}

impl Bytewise for Simd128 {
    #[inline(always)]
    fn add_bytes(self, a: V128, b: V128) -> V128 {
        V128(u8x16_add(a.0, b.0))
    }
}
