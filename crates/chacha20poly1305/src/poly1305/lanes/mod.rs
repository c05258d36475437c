//! Poly1305 over many blocks, in vectors, with a block in each 64-bit lane.
//!
//! With n lanes, each runs Horner's rule with r^n over every n-th block. At the end they are
//! multiplied by r^n, ..., r^2, r instead, and added. The width of the multiplier decides the [`Radix`].
//!
//! The smallest steps are in `enter!`. That makes each a function, which LLVM optimises once before it
//! inlines the many copies, and so shortens the build.

mod radix26;
mod radix44;

use super::Poly1305;
use super::limbs64::{Limbs64, Number};
use bitlane_simd::target::BASELINE_HAS_32_REGISTERS;
use bitlane_simd::{Block, Isa, Shuffle, arithmetic::Arithmetic};
use bitlane_simd::{enter, frame, multiplier::Multiplier, unroll};
use {radix26::Radix26, radix44::Radix44};

/// With fewer blocks than this, the lanes save less than it costs to compute the powers of r and to
/// wipe their frame.
pub const fn min_blocks<I: Shuffle>() -> usize {
    match Multiplier::FOR_SECRETS {
        // More registers make a larger frame.
        _ if BASELINE_HAS_32_REGISTERS => 32,
        // Two lanes beat a 64-bit multiplier only once they take their blocks in groups.
        Multiplier::Full64 if I::BLOCKS == 1 => 128,
        Multiplier::Full64 => 24,
        _ => 16,
    }
}

/// Arithmetic modulo p on numbers of `N` limbs, with a register for each limb.
trait Radix<I: Shuffle, const N: usize> {
    /// The bits in each limb but the last.
    const BITS: i32;

    /// A power of r, as [`Self::multiply_add`] takes it.
    type Power;

    fn power(limbs: [I::V; N]) -> Self::Power;

    /// `sum + a * b`, carried.
    fn multiply_add(isa: I, sum: [I::V; N], a: [I::V; N], b: &Self::Power) -> [I::V; N];

    /// Takes several steps of Horner's rule with `r_n` for each pass of carries, if there are enough
    /// `blocks` to pay for that. Returns the new `h`, and the blocks that are left.
    fn absorb_groups(
        isa: I,
        h: [I::V; N],
        r_n: [I::V; N],
        blocks: &[Block],
    ) -> ([I::V; N], &[Block]);
}

/// [`Poly1305::absorb`], for at least one block in each lane.
#[inline(always)]
pub fn absorb<I: Shuffle>(isa: I, poly1305: &mut Limbs64, blocks: &[Block]) {
    if const { I::HAS_52_BIT_PRODUCTS } {
        absorb_in::<I, Radix44, _>(isa, poly1305, blocks);
    } else {
        absorb_in::<I, Radix26, _>(isa, poly1305, blocks);
    }
}

#[inline(always)]
fn absorb_in<I: Shuffle, R: Radix<I, N>, const N: usize>(
    isa: I,
    poly1305: &mut Limbs64,
    blocks: &[Block],
) {
    let (lanes, r) = (2 * I::BLOCKS, poly1305.r);
    // The blocks that do not fill the lanes go first, so that the CPU overlaps them with the powers.
    let (odd, blocks) = blocks.split_at(blocks.len() % lanes);
    let (first, blocks) = blocks.split_at(lanes);

    // r^n down to r.
    let mut powers = [Number { low: r, top: 0 }; 8];
    unroll!(for i in 0..7 {
        if i + 1 < lanes {
            powers[lanes - 2 - i] = powers[lanes - 1 - i].times(r);
        }
    });
    poly1305.absorb(odd);
    let r_n = frame!(isa, spread::<I, R, N>(isa, [powers[0]; 8]));

    let mut first_lane = [Number { low: 0, top: 0 }; 8];
    first_lane[0] = poly1305.h;
    let mut h = frame!(isa, spread::<I, R, N>(isa, first_lane));
    let first = frame!(isa, load::<I, R, N>(isa, first));
    unroll!(for i in 0..N {
        h[i] = h[i].add64(first[i]);
    });
    let (mut h, blocks) = frame!(isa, R::absorb_groups(isa, h, r_n, blocks));
    let r_n = R::power(r_n);
    for blocks in blocks.chunks_exact(lanes) {
        h = frame!(
            isa,
            R::multiply_add(isa, load::<I, R, N>(isa, blocks), h, &r_n)
        );
    }

    let last = frame!(isa, R::power(spread::<I, R, N>(isa, powers)));
    let h = frame!(isa, R::multiply_add(isa, [isa.zero(); N], h, &last));
    poly1305.h = frame!(isa, sum_of_lanes::<I, R, N>(isa, h));
}

#[inline(always)]
fn times_five<V: Arithmetic>(v: V) -> V {
    v.add64(v.shift64(2))
}

#[inline(always)]
fn repeat<I: Isa>(isa: I, value: u64) -> I::V {
    isa.load_le(u128::from(value) << 64 | u128::from(value))
}

/// The low `bits` of each lane.
#[inline(always)]
fn low_bits<I: Isa>(isa: I, v: I::V, bits: i32) -> I::V {
    v & repeat(isa, (1 << bits) - 1)
}

/// The low and the high half of a block in each lane. Four lanes take the blocks 0, 2, 1, 3.
#[inline(always)]
fn halves<I: Shuffle>(isa: I, blocks: &[Block]) -> [I::V; 2] {
    isa.zip64(isa.load(blocks), isa.load(&blocks[I::BLOCKS..]))
}

/// A block in each lane, with 2^128 added.
#[inline(always)]
fn load<I: Shuffle, R: Radix<I, N>, const N: usize>(isa: I, blocks: &[Block]) -> [I::V; N] {
    let [low, high] = halves(isa, blocks);
    split::<I, R, N>(isa, low, high, repeat(isa, 1))
}

/// A number in each lane, in the order of [`halves`].
#[inline(always)]
fn spread<I: Shuffle, R: Radix<I, N>, const N: usize>(isa: I, numbers: [Number; 8]) -> [I::V; N] {
    let [mut lows, mut tops] = [[Block::from([0; 16]); 8]; 2];
    unroll!(for i in 0..(2 * I::BLOCKS) {
        lows[i].0 = numbers[i].low.to_le_bytes();
        tops[i].0 = u128::from(numbers[i].top).to_le_bytes();
    });
    let [low, high] = halves(isa, &lows);
    split::<I, R, N>(isa, low, high, halves(isa, &tops)[0])
}

/// The limbs of `low + high * 2^64 + top * 2^128`.
#[inline(always)]
fn split<I: Shuffle, R: Radix<I, N>, const N: usize>(
    isa: I,
    low: I::V,
    high: I::V,
    top: I::V,
) -> [I::V; N] {
    enter!(isa, {
        let mut limbs = [low; N];
        unroll!(for i in 0..N {
            let start = R::BITS * i as i32;
            limbs[i] = if i == N - 1 {
                high.shift64(64 - start) | top.shift64(128 - start)
            } else if start >= 64 {
                low_bits(isa, high.shift64(64 - start), R::BITS)
            } else if start + R::BITS > 64 {
                low_bits(isa, low.shift64(-start) | high.shift64(64 - start), R::BITS)
            } else {
                low_bits(isa, low.shift64(-start), R::BITS)
            };
        });
        limbs
    })
}

#[inline(always)]
fn sum_of_lanes<I: Shuffle, R: Radix<I, N>, const N: usize>(isa: I, h: [I::V; N]) -> Number {
    // The number is `halves[0] + halves[1] * 2^64`.
    let mut halves = [0; 2];
    unroll!(for i in 0..N {
        let mut sum = h[i].add64(h[i].rotate_lanes32(2));
        if I::BLOCKS >= 2 {
            sum = sum.add64(sum.rotate_lanes64(2));
        }
        if I::BLOCKS == 4 {
            sum = sum.add64(sum.rotate_lanes64(4));
        }
        let start = R::BITS as usize * i;
        halves[start / 64] += u128::from(isa.to_le(sum) as u64) << (start % 64);
    });
    let (low, high) = (halves[0], halves[1] + (halves[0] >> 64));
    Number::folded(high << 64 | u128::from(low as u64), (high >> 64) as u64)
}
