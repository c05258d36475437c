//! The product of h and r in 32-bit limbs, for each kind of multiplier.
//!
//! Each function returns four *columns*, of which column `j` counts 2^(32 j) times. It is the sum of
//! `h[i] * r[3 - i + j]` over the four whole words of h, and of `top * r[j] * 2^32`. With a top of at
//! most 6, it is below 12.25 * 2^60.
//!
//! Products are `wrapping_mul`, since a check for overflow would take a longer multiplication.

use super::limbs32::{Number, Table};
use bitlane_simd::multiplier::{Multiplier, add_product};
use bitlane_simd::{target::WORD_BITS, unroll, unroll_short};
use core::hint::black_box;

/// The fastest of them that takes a fixed time.
#[inline(always)]
pub fn for_this_target(h: &Number, r: &Table) -> [u64; 4] {
    match Multiplier::FOR_SECRETS {
        Multiplier::Full64 | Multiplier::Full32 => by_words(h, r),
        Multiplier::Low32 => by_halves(h, r),
        _ if WORD_BITS == 64 => by_masks_of_64_bits(h, r),
        _ => by_masks_of_32_bits(h, r),
    }
}

/// With products of 32 by 32 bits, to 64.
#[inline(always)]
pub fn by_words(h: &Number, r: &Table) -> [u64; 4] {
    let mut columns = [0; 4];
    unroll!(for j in 0..4 {
        columns[j] = u64::from(h[4].wrapping_mul(r[j])) << 32;
        unroll!(for i in 0..4 {
            columns[j] = add_product(columns[j], h[i], r[3 - i + j]);
        });
    });
    columns
}

/// With products that fit in 32 bits: each half of a word of h, times the low 14 bits of an entry of the
/// table and times the rest. The Cortex-M0 has no longer multiplication, and those of the Cortex-M3
/// finish early on small operands.
#[inline(always)]
pub fn by_halves(h: &Number, r: &Table) -> [u64; 4] {
    core::array::from_fn(|j| {
        let mut column = u64::from(h[4].wrapping_mul(r[j])) << 32;
        unroll!(for half in 0..2 {
            let h = |i: usize| h[i] >> (16 * half) & 0xffff;
            let low = |i: usize| h(i).wrapping_mul(r[3 - i + j] & 0x3fff);
            let high = |i: usize| h(i).wrapping_mul(r[3 - i + j] >> 14);
            // Four products with the low bits fit in a word, but only three with the rest.
            let lows = u64::from(low(0) + low(1) + low(2) + low(3));
            let highs = u64::from(high(0) + high(1) + high(2)) + u64::from(high(3));
            column += (lows + (highs << 14)) << (16 * half);
        });
        column
    })
}

/// Defines a product without a multiplier, for a core whose integers are `$word`s. The library routine
/// that would stand in for one loops on the bits of its operand.
///
/// Each of 32 steps adds the rows that one bit of each word of h selects, and halves the sums. Four
/// entries of the table add up without a carry, so a word of 64 bits serves two columns at once.
macro_rules! by_masks {
    ($name:ident, $word:ty) => {
        #[inline(always)]
        pub fn $name(h: &Number, r: &Table) -> [u64; 4] {
            const ENTRIES: usize = size_of::<$word>() / 4;
            const WORDS: usize = 4 / ENTRIES;
            let row = |i: usize, word: usize| {
                let entry = |k: usize| u64::from(r[3 - i + ENTRIES * word + k]) << (32 * k);
                (entry(0) | entry(ENTRIES - 1)) as $word
            };
            // If LLVM knew that each mask is all ones or all zeros, it could branch on it.
            let one: $word = black_box(1);
            let mut unset = [!h[0], !h[1], !h[2], !h[3], !h[4]];
            let mut next_mask = |i: usize| {
                let mask = (<$word>::from(unset[i]) & one).wrapping_sub(1);
                unset[i] >>= 1;
                mask
            };

            // The sums, and the bits that have left them.
            let (mut high, mut low): ([$word; WORDS], _) = ([0; WORDS], [0_u32; WORDS]);
            for _ in 0..32 {
                unroll!(for i in 0..4 {
                    let mask = next_mask(i);
                    unroll_short!(for word in 0..WORDS {
                        high[word] += row(i, word) & mask;
                    });
                });
                unroll_short!(for word in 0..WORDS {
                    low[word] = low[word] >> 1 | (high[word] as u32) << 31;
                    high[word] >>= 1;
                });
            }
            for bit in 0..3 {
                let mask = next_mask(4);
                unroll_short!(for word in 0..WORDS {
                    high[word] += (row(3, word) & mask) << bit;
                });
            }

            let mut columns = [0; 4];
            unroll_short!(for word in 0..WORDS {
                columns[ENTRIES * word] = u64::from(high[word] as u32) << 32 | u64::from(low[word]);
                columns[ENTRIES * word + ENTRIES - 1] |= u64::from(high[word]) & !0xffff_ffff;
            });
            columns
        }
    };
}

by_masks!(by_masks_of_32_bits, u32);
by_masks!(by_masks_of_64_bits, u64);
