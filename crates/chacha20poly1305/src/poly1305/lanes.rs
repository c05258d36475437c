//! Long strings in vectors: five 26-bit limbs, with a block in each 64-bit lane.
//!
//! With n lanes, each takes every n-th block and multiplies by r^n. At the end each is multiplied
//! by the power that its place calls for, and the lanes are added.

use super::limbs64::{Limbs64, Number};
use crate::pressure::{barrier, in_memory};
use bitlane_simd::{Block, Isa, Shuffle, arithmetic::Arithmetic, frame, pointer_barrier, unroll};

/// With fewer blocks, computing the powers of r costs more than the lanes save.
pub const MIN_BLOCKS: usize = 16;

/// The same for eight lanes against four.
pub const MIN_WIDEST_BLOCKS: usize = 64;

/// With fewer blocks for four lanes, the tables of [`leaps`] cost more than they save.
const MIN_BLOCKS_TO_LEAP: usize = 160;

/// The registers of blocks in a leap. Its columns stay below (5 `LEAP` - 3) 2^58.
const LEAP: usize = 4;

const BITS: i32 = 26;
const MASK: u64 = (1 << BITS) - 1;

type Limbs<I> = [<I as Isa>::V; 5];
type Factor<I> = <<I as Isa>::V as Arithmetic>::Factor;

/// A power of r: limbs 1 to 4 times 5, for the products that pass 2^130, and then limbs 0 to 4.
type Power<I> = [Factor<I>; 9];

/// Absorbs all but the last few `blocks`, and returns those. There must be one for each lane.
#[inline(always)]
pub fn absorb<I: Shuffle>(isa: I, hash: Limbs64, blocks: &[Block]) -> (Limbs64, &[Block]) {
    let (lanes, r) = (2 * I::BLOCKS, hash.r);
    let (blocks, rest) = blocks.split_at(blocks.len() - blocks.len() % lanes);
    let (first, mut blocks) = blocks.split_at(lanes);

    let mut descending = [Number { low: r, top: 0 }; 8];
    unroll!(for i in 0..7 {
        if i + 1 < lanes {
            descending[lanes - 2 - i] = descending[lanes - 1 - i].times(r);
        }
    });
    let stride = frame!(isa, spread(isa, [descending[0]; 8]));

    let mut so_far = [Number { low: 0, top: 0 }; 8];
    so_far[0] = hash.h;
    let mut h = frame!(isa, spread(isa, so_far));
    let first = frame!(isa, load(isa, first));
    unroll!(for i in 0..5 {
        h[i] = h[i].add64(first[i]);
    });
    if blocks.len() >= MIN_BLOCKS_TO_LEAP * I::BLOCKS.div_ceil(2) {
        (h, blocks) = frame!(isa, leaps(isa, h, stride, blocks));
    }
    let stride = power::<I>(stride);
    for blocks in blocks.chunks_exact(lanes) {
        h = frame!(
            isa,
            carry(isa, multiply_add(isa, load(isa, blocks), h, &stride))
        );
    }

    let last = frame!(isa, power::<I>(spread(isa, descending)));
    let h = frame!(
        isa,
        carry(isa, multiply_add(isa, [isa.zero(); 5], h, &last))
    );
    let h = frame!(isa, sum_of_lanes(isa, h));
    (Limbs64 { h, r }, rest)
}

/// Horner's rule, with one pass of carries for every [`LEAP`] registers. Returns the blocks left.
///
/// The blocks within a leap are not cut into limbs. Each of their four 32-bit words is multiplied
/// by a table entry that holds both its weight and its power of r.
#[inline(always)]
fn leaps<I: Shuffle>(
    isa: I,
    mut h: Limbs<I>,
    stride: Limbs<I>,
    mut blocks: &[Block],
) -> (Limbs<I>, &[Block]) {
    let (lanes, zero) = (2 * I::BLOCKS, [isa.zero(); 5]);
    let (mut raised, stride) = (stride, power::<I>(stride));
    let mut weights = [[[isa.zero().factor(); 5]; 4]; LEAP - 1];
    // What the blocks' bits 128 add up to.
    let mut pads = zero;
    for weights in weights.iter_mut().rev() {
        let mut weight = raised;
        for (word, entry) in weights.iter_mut().enumerate() {
            if word > 0 {
                weight = frame!(isa, times_word(isa, weight));
            }
            unroll!(for i in 0..5 {
                entry[i] = weight[i].factor();
            });
        }
        unroll!(for i in 0..5 {
            pads[i] = pads[i].add64(weight[i].shift64(32));
        });
        raised = frame!(isa, carry(isa, multiply_add(isa, zero, raised, &stride)));
    }
    let raised = power::<I>(raised);

    while let Some((leap, later)) = blocks.split_at_checked(LEAP * lanes) {
        let mut sum = frame!(isa, load(isa, &leap[(LEAP - 1) * lanes..]));
        unroll!(for i in 0..5 {
            sum[i] = sum[i].add64(pointer_barrier(&pads)[i]);
        });
        unroll!(for i in 0..(LEAP - 1) {
            sum = frame!(
                isa,
                add_weighted(isa, sum, &leap[i * lanes..], &pointer_barrier(&weights)[i])
            );
        });
        // The chain from one leap to the next runs through `h`, so it comes last.
        h = frame!(isa, carry(isa, multiply_add(isa, sum, h, &raised)));
        blocks = later;
    }
    (h, blocks)
}

#[inline(always)]
fn add_weighted<I: Shuffle>(
    isa: I,
    mut sum: Limbs<I>,
    blocks: &[Block],
    weights: &[[Factor<I>; 5]; 4],
) -> Limbs<I> {
    let [low, high] = halves(isa, blocks);
    let words = [low, low.shift64(-32), high, high.shift64(-32)];
    unroll!(for i in 0..4 {
        sum = add_products(isa, sum, words[i], &weights[i]);
    });
    sum
}

/// `limbs` times 2^32, which is a limb and six bits.
#[inline(always)]
fn times_word<I: Shuffle>(isa: I, [a, b, c, d, e]: Limbs<I>) -> Limbs<I> {
    let mut moved = [times_five(e), a, b, c, d];
    unroll!(for i in 0..5 {
        moved[i] = moved[i].shift64(32 - BITS);
    });
    carry(isa, moved)
}

/// `sum + a * b`. With `a` below 2^28 and `b` carried, each column grows by less than 2^59.
#[inline(always)]
fn multiply_add<I: Shuffle>(isa: I, mut sum: Limbs<I>, a: Limbs<I>, b: &Power<I>) -> Limbs<I> {
    unroll!(for i in 0..5 {
        // Reloaded, so that its limbs are operands in memory rather than the cause of spills.
        sum = add_products(isa, sum, a[i], &in_memory(b)[4 - i..]);
    });
    sum
}

#[inline(always)]
fn add_products<I: Shuffle>(isa: I, mut sum: Limbs<I>, a: I::V, b: &[Factor<I>]) -> Limbs<I> {
    // Where LLVM has seen that a factor is short, it drops the mask and later multiplies all 64 bits.
    let a = barrier(isa, a).factor();
    unroll!(for i in 0..5 {
        sum[i] = barrier(isa, sum[i].add_product(a, b[i]));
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

/// The low and the high half of a block in each lane. Four lanes take the blocks 0, 2, 1, 3.
#[inline(always)]
fn halves<I: Shuffle>(isa: I, blocks: &[Block]) -> [I::V; 2] {
    isa.zip64(isa.load(blocks), isa.load(&blocks[I::BLOCKS..]))
}

/// A block in each lane, with 2^128 added.
#[inline(always)]
fn load<I: Shuffle>(isa: I, blocks: &[Block]) -> Limbs<I> {
    let [low, high] = halves(isa, blocks);
    split(isa, low, high, repeat(isa, 1 << 24))
}

/// A number in each lane, in the order of [`halves`].
#[inline(always)]
fn spread<I: Shuffle>(isa: I, numbers: [Number; 8]) -> Limbs<I> {
    let mut words = [[0; 16]; 3];
    unroll!(for lane in 0..(2 * I::BLOCKS) {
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
        let mut sum = h[i].add64(h[i].rotate_lanes32(2));
        if I::BLOCKS >= 2 {
            sum = sum.add64(sum.rotate_lanes64(2));
        }
        if I::BLOCKS == 4 {
            sum = sum.add64(sum.rotate_lanes64(4));
        }
        limbs[i] = u128::from(isa.to_le(sum) as u64);
    });
    let low = limbs[0] + (limbs[1] << 26) + (limbs[2] << 52);
    let high = (low >> 64) + (limbs[3] << 14) + (limbs[4] << 40);
    Number::folded(high << 64 | u128::from(low as u64), (high >> 64) as u64)
}
