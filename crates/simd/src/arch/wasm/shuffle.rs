//! Byte shuffles with `simd128`.

use super::{Simd128, vector::V128};
use crate::carryless::ShiftInByte;
use crate::{Aligned, Isa, Paired, Shuffle};
use core::arch::wasm32::*;
use hybrid_array::sizes::U16;

impl Shuffle for Simd128 {
    type Single = Self;
    type Widest = Self;
    type Halves = Paired<Self>;
    type SixteenRegisters = U16;

    #[inline(always)]
    fn single(self) -> Self {
        self
    }

    #[inline(always)]
    fn widest(self) -> Self {
        self
    }

    #[inline(always)]
    fn halves(self) -> Paired<Self> {
        Paired(self)
    }

    #[inline(always)]
    fn load_words(self, words: &[u32]) -> V128 {
        let [a, b, c, d] = words[..4].as_chunks().0[0];
        V128(u32x4(a, b, c, d))
    }

    #[inline(always)]
    fn repeat_word(self, word: u32) -> V128 {
        V128(u32x4_splat(word))
    }

    #[inline(always)]
    fn shift_words(self, v: V128, count: i32) -> V128 {
        let shift = if count < 0 { u32x4_shr } else { u32x4_shl };
        V128(shift(v.0, count.unsigned_abs()))
    }

    #[inline(always)]
    fn shuffle_bytes(self, v: V128, order: &Aligned) -> V128 {
        V128(u8x16_swizzle(v.0, self.splat(order).0))
    }

    #[inline(always)]
    fn zip8(self, V128(a): V128, V128(b): V128) -> [V128; 2] {
        let low = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b);
        let high =
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b);
        [V128(low), V128(high)]
    }

    #[inline(always)]
    fn zip32(self, V128(a): V128, V128(b): V128) -> [V128; 2] {
        let low = u32x4_shuffle::<0, 4, 1, 5>(a, b);
        [V128(low), V128(u32x4_shuffle::<2, 6, 3, 7>(a, b))]
    }

    #[inline(always)]
    fn zip64(self, V128(a): V128, V128(b): V128) -> [V128; 2] {
        let low = u64x2_shuffle::<0, 2>(a, b);
        [V128(low), V128(u64x2_shuffle::<1, 3>(a, b))]
    }

    #[inline(always)]
    fn straddle(self, a: V128, b: V128) -> V128 {
        V128(u64x2_shuffle::<1, 2>(a.0, b.0))
    }
}

impl ShiftInByte for Simd128 {
    #[inline(always)]
    fn shift_in_byte(self, V128(a): V128, V128(b): V128) -> V128 {
        V128(u8x16_shuffle::<
            15,
            16,
            17,
            18,
            19,
            20,
            21,
            22,
            23,
            24,
            25,
            26,
            27,
            28,
            29,
            30,
        >(a, b))
    }
}
