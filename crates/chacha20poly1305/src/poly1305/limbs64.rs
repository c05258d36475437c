//! Two 64-bit limbs and a few bits, for cores with fixed-time products of 32 by 32 bits or more.

use super::Poly1305;
use bitlane_simd::multiplier::{Multiplier, add_product};
use bitlane_simd::target::{CARRIES_BY_SELECT, WORD_BITS};
use bitlane_simd::{Block, unroll};
use core::hint::black_box;

/// Whether sums are written a limb at a time. Where [`Number::times`] splits the limbs of a sum of 128
/// bits, LLVM finds its carry by comparing, in three more instructions.
const CARRIES_BY_LIMBS: bool =
    WORD_BITS == 64 && !CARRIES_BY_SELECT && matches!(Multiplier::FOR_SECRETS, Multiplier::Full32);

/// A number below 2^131: `low + top * 2^128`.
#[derive(Clone, Copy)]
pub struct Number {
    pub low: u128,
    pub top: u64,
}

impl Number {
    #[inline(always)]
    pub fn plus(self, low: u128, top: u64) -> Self {
        if const { CARRIES_BY_LIMBS } {
            let add = |a: u128, b: u128| u128::from(a as u64) + u128::from(b as u64);
            let first = add(self.low, low);
            let second = add(self.low >> 64, low >> 64) + (first >> 64);
            return Self {
                low: second << 64 | u128::from(first as u64),
                top: self.top + top + (second >> 64) as u64,
            };
        }
        let (sum, mut carry) = self.low.overflowing_add(low);
        if CARRIES_BY_SELECT {
            // The top bit carries if it is set in both terms, or in one and not in the sum.
            carry = (self.low & low | (self.low | low) & !sum) >> 127 == 1;
        }
        let top = self.top + top + u64::from(carry);
        Self { low: sum, top }
    }

    /// `low + top * 2^128` modulo p, brought under 2^130 + 2^64. `top` must be below 2^63.5.
    #[inline(always)]
    pub fn folded(low: u128, top: u64) -> Self {
        // Modulo p, x 2^130 is 4x + x, and `top & !3` is 4x.
        let excess = (top & !3) + (top >> 2);
        Self { low, top: top & 3 }.plus(excess.into(), 0)
    }

    /// The product with a clamped `r`, below 2^130 + 2^128.
    #[inline(always)]
    pub fn times(self, r: u128) -> Self {
        match Multiplier::FOR_SECRETS {
            Multiplier::Full64 => self.times_by_limbs(r),
            _ => self.times_by_half_limbs(r),
        }
    }

    /// [`Self::times`], with products of 64 by 64 bits.
    #[inline(always)]
    pub fn times_by_limbs(self, r: u128) -> Self {
        let [h0, h1] = [self.low as u64, (self.low >> 64) as u64];
        let [r0, r1] = [r as u64, (r >> 64) as u64];
        // Clamping makes r1 a multiple of 4, so modulo p, r1 2^128 is r1 / 4 * 5.
        let wrapped_r1 = r1 + (r1 >> 2);

        let d0 = product(h0, r0) + product(h1, wrapped_r1);
        let d1 = product(h0, r1) + product(h1, r0) + u128::from(self.top * wrapped_r1) + (d0 >> 64);
        let d2 = self.top * r0 + (d1 >> 64) as u64;
        Self::folded(d1 << 64 | u128::from(d0 as u64), d2)
    }

    /// [`Self::times`], with products of 32 by 32 bits.
    #[inline(always)]
    pub fn times_by_half_limbs(self, r: u128) -> Self {
        self.times_around(
            r,
            #[inline(always)]
            |_, value| value,
        )
    }

    /// [`Self::times_by_half_limbs`], which calls `between(0..10, value)` at even intervals. That must
    /// return the value, which is the latest result, and can pin it with a barrier.
    #[inline(always)]
    pub fn times_around(self, r: u128, mut between: impl FnMut(usize, u64) -> u64) -> Self {
        // Column j counts 2^(32 j) times, and stays below 2^63.
        let (mut d, h4) = ([0; 4], self.top as u32);
        unroll!(for i in 0..5 {
            let h = if i < 4 { word(self.low, i) } else { h4 };
            unroll!(for j in 0..4 {
                let r = word(r, (4 + j - i) % 4);
                if j >= i {
                    d[j] = add_product(d[j], h, r);
                } else if j + 4 > i {
                    // Clamping makes this word a multiple of 4, so modulo p, r 2^128 is r / 4 * 5.
                    d[j] = add_product(d[j], h, r + (r >> 2));
                }
                if (4 * i + j) % 3 == 0 {
                    d[j] = between((4 * i + j) / 3, d[j]);
                }
            });
        });
        // What lies above 2^130 goes into column 0, as in `folded`. The even columns then make up one
        // number, and the odd ones another.
        let d4 = between(7, add_product(d[3] >> 32, h4, word(r, 0)));
        let d0 = between(8, d[0] + (d4 & !3) + (d4 >> 2));
        let even = u128::from(d[2]) << 64 | u128::from(d0);
        let odd = (u128::from(d[3]) << 64 | u128::from(d[1])) << 32;
        Self { low: even, top: 0 }.plus(odd, between(9, d4 & 3))
    }
}

/// Word `i` of `number`, from the lowest.
#[inline(always)]
pub fn word(number: u128, i: usize) -> u32 {
    (number >> (32 * i)) as u32
}

#[inline(always)]
fn product(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

#[derive(Clone, Copy)]
pub struct Limbs64 {
    /// Below 2^130 + 2^128.
    pub h: Number,
    pub r: u128,
}

impl Poly1305 for Limbs64 {
    #[inline(always)]
    fn new(r: &Block) -> Self {
        let (h, r) = (Number { low: 0, top: 0 }, u128::from_le_bytes(r.0));
        Self { h, r }
    }

    #[inline(always)]
    fn absorb(&mut self, blocks: &[Block]) {
        for block in blocks {
            self.h = self.h.plus(u128::from_le_bytes(block.0), 1).times(self.r);
        }
    }

    #[inline(always)]
    fn finish(&self, s: &Block) -> Block {
        // h is at least p if h + 5 reaches 2^130. Modulo 2^128, subtracting p is adding that 5.
        // If LLVM knew the 5, on a 32-bit core it would find the carry by comparing.
        let five: u32 = if WORD_BITS < 64 { black_box(5) } else { 5 };
        let excess = self.h.plus(five.into(), 0).top >> 2;
        let h = self.h.low.wrapping_add((5 * excess).into());
        h.wrapping_add(u128::from_le_bytes(s.0))
            .to_le_bytes()
            .into()
    }
}
