//! Long strings in vectors: five 26-bit limbs, with a block in each 64-bit lane.
//!
//! With n lanes, each takes every n-th block and multiplies by r^n. At the end each is multiplied
//! by the power that its place calls for, and the lanes are added.

use super::limbs64::{Limbs64, Number};
use bitlane_simd::{Block, Isa, Shuffle, arithmetic::Arithmetic, frame, reload, unroll};

/// With fewer blocks, computing the powers of r costs more than the lanes save.
pub const MIN_BLOCKS: usize = 16;

/// The registers of blocks whose products are added up before one pass of carries.
const STEPS: usize = 2;

const BITS: i32 = 26;
const MASK: u64 = (1 << BITS) - 1;

type Limbs<I> = [<I as Isa>::V; 5];
type Factor<I> = <<I as Isa>::V as Arithmetic>::Factor;

/// A power of r: limbs 1 to 4 times 5, for the products that pass 2^130, and then limbs 0 to 4.
type Power<I> = [Factor<I>; 9];

/// Absorbs all but the last few of at least four `blocks`, and returns those.
#[inline(always)]
pub fn absorb<I: Shuffle>(isa: I, hash: Limbs64, blocks: &[Block]) -> (Limbs64, &[Block]) {
    let (lanes, r) = (2 * I::BLOCKS, hash.r);
    let (blocks, rest) = blocks.split_at(blocks.len() - blocks.len() % lanes);
    let (first, mut blocks) = blocks.split_at(lanes);

    let mut descending = [Number { low: r, top: 0 }; 4];
    unroll!(for i in 0..3 {
        if i + 1 < lanes {
            descending[lanes - 2 - i] = descending[lanes - 1 - i].times(r);
        }
    });
    let mut stride = frame!(isa, spread(isa, [descending[0]; 4]));
    // Entry `i` moves a lane on by `i + 1` registers.
    let mut powers = [power::<I>(stride); STEPS];
    for i in 1..STEPS {
        stride = frame!(
            isa,
            carry(isa, multiply_add::<I>([isa.zero(); 5], stride, &powers[0]))
        );
        powers[i] = power::<I>(stride);
    }

    let zero = Number { low: 0, top: 0 };
    let mut h = frame!(isa, spread(isa, [hash.h, zero, zero, zero]));
    let first = frame!(isa, load(isa, first));
    unroll!(for i in 0..5 {
        h[i] = h[i].add64(first[i]);
    });
    while let Some((chunk, later)) = blocks.split_at_checked(STEPS * lanes) {
        h = frame!(isa, advance::<I, STEPS>(isa, h, chunk, &powers));
        blocks = later;
    }
    for chunk in blocks.chunks_exact(lanes) {
        h = frame!(isa, advance::<I, 1>(isa, h, chunk, &powers));
    }

    let last = frame!(isa, power::<I>(spread(isa, descending)));
    let h = frame!(
        isa,
        carry(isa, multiply_add::<I>([isa.zero(); 5], h, &last))
    );
    let h = frame!(isa, sum_of_lanes(isa, h));
    (Limbs64 { h, r }, rest)
}

/// Horner's rule for `N` registers of blocks. The last of them is left unmultiplied.
#[inline(always)]
fn advance<I: Shuffle, const N: usize>(
    isa: I,
    h: Limbs<I>,
    blocks: &[Block],
    powers: &[Power<I>; STEPS],
) -> Limbs<I> {
    let lanes = 2 * I::BLOCKS;
    let mut sum = load(isa, &blocks[(N - 1) * lanes..]);
    // The chain from one call to the next runs through `h`, so it comes last.
    unroll!(for i in 0..N {
        let term = match (N - 1 - i).checked_sub(1) {
            Some(register) => load(isa, &blocks[register * lanes..]),
            None => h,
        };
        sum = multiply_add::<I>(sum, term, reload(&powers[i]));
    });
    carry(isa, sum)
}

/// `sum + a * b`. With limbs below 2^28, each column grows by less than 2^60.
#[inline(always)]
fn multiply_add<I: Shuffle>(mut sum: Limbs<I>, a: Limbs<I>, b: &Power<I>) -> Limbs<I> {
    unroll!(for i in 0..5 {
        let a = a[i].factor();
        unroll!(for column in 0..5 {
            sum[column] = sum[column].add_product(a, b[4 + column - i]);
        });
    });
    sum
}

/// Brings every limb below 2^26 + 2^15, in two chains that run side by side.
#[inline(always)]
fn carry<I: Shuffle>(isa: I, mut h: Limbs<I>) -> Limbs<I> {
    unroll!(for step in 0..7 {
        let from = [3, 0, 4, 1, 2, 0, 3][step];
        let (to, excess) = ((from + 1) % 5, h[from].shift64(-BITS));
        h[from] = h[from] & repeat(isa, MASK);
        h[to] = h[to].add64(if to == 0 { times_five(excess) } else { excess });
    });
    h
}

#[inline(always)]
fn power<I: Shuffle>(limbs: Limbs<I>) -> Power<I> {
    let mut power = [limbs[0].factor(); 9];
    unroll!(for i in 0..4 {
        power[i] = times_five(limbs[i + 1]).factor();
        power[i + 5] = limbs[i + 1].factor();
    });
    power
}

#[inline(always)]
fn times_five<V: Arithmetic>(v: V) -> V {
    v.add64(v.shift64(2))
}

#[inline(always)]
fn repeat<I: Isa>(isa: I, value: u64) -> I::V {
    isa.load_le(u128::from(value) << 64 | u128::from(value))
}

/// A block in each lane, with 2^128 added. Four lanes take theirs in the order 0, 2, 1, 3.
#[inline(always)]
fn load<I: Shuffle>(isa: I, blocks: &[Block]) -> Limbs<I> {
    let [low, high] = isa.zip64(isa.load(blocks), isa.load(&blocks[I::BLOCKS..]));
    split(isa, low, high, repeat(isa, 1 << 24))
}

/// A number in each lane, in the order of [`load`].
#[inline(always)]
fn spread<I: Shuffle>(isa: I, numbers: [Number; 4]) -> Limbs<I> {
    let mut words = [[0; 8]; 3];
    unroll!(for lane in 0..4 {
        let Number { low, top } = numbers[lane / 2 + lane % 2 * I::BLOCKS];
        unroll!(for part in 0..3 {
            let value = [low as u64, (low >> 64) as u64, top << 24][part];
            words[part][2 * lane] = value as u32;
            words[part][2 * lane + 1] = (value >> 32) as u32;
        });
    });
    let [low, high, top] = &words;
    split(
        isa,
        isa.load_words(low),
        isa.load_words(high),
        isa.load_words(top),
    )
}

/// The limbs of `low + high * 2^64 + top * 2^104`.
#[inline(always)]
fn split<I: Shuffle>(isa: I, low: I::V, high: I::V, top: I::V) -> Limbs<I> {
    let mask = repeat(isa, MASK);
    [
        low & mask,
        low.shift64(-26) & mask,
        (low.shift64(-52) | high.shift64(12)) & mask,
        high.shift64(-14) & mask,
        high.shift64(-40) | top,
    ]
}

#[inline(always)]
fn sum_of_lanes<I: Shuffle>(isa: I, h: Limbs<I>) -> Number {
    let mut limbs = [0; 5];
    unroll!(for i in 0..5 {
        let mut sum = h[i].add64(h[i].turn32(2));
        if I::BLOCKS == 2 {
            sum = sum.add64(sum.turn64(2));
        }
        limbs[i] = u128::from(isa.to_le(sum) as u64);
    });
    let low = limbs[0] + (limbs[1] << 26) + (limbs[2] << 52);
    let high = (low >> 64) + (limbs[3] << 14) + (limbs[4] << 40);
    Number::folded(high << 64 | u128::from(low as u64), (high >> 64) as u64)
}
