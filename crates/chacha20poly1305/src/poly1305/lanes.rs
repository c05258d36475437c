//! Poly1305 over many blocks, in vectors: five 26-bit limbs, with a block in each 64-bit lane.
//!
//! With n lanes, each runs Horner's rule with r^n over every n-th block. At the end they are
//! multiplied by r^n, ..., r^2, r instead, and added.
//!
//! The smallest steps are in `enter!`. That makes each a function, which LLVM optimises once before it
//! inlines the many copies, and so shortens the build.

use super::limbs64::{Limbs64, Number};
use bitlane_simd::target::{BASELINE_HAS_32_REGISTERS, FEW_REGISTERS};
use bitlane_simd::{Block, Isa, Shuffle, arithmetic::Arithmetic};
use bitlane_simd::{enter, frame, pointer_barrier, unroll};

/// With fewer blocks, computing the powers of r costs more than the lanes save. With 32 registers they
/// also have a larger frame to wipe.
pub const MIN_BLOCKS: usize = if BASELINE_HAS_32_REGISTERS { 32 } else { 16 };

/// With fewer blocks, eight lanes are slower than four, for the same reason.
pub const MIN_WIDEST_BLOCKS: usize = 64;

/// With fewer blocks than this, or twice that for eight lanes, the tables of [`absorb_groups`] cost
/// more than they save.
const MIN_BLOCKS_TO_GROUP: usize = 160;

/// The blocks that each lane takes in a group. A group's columns stay below (5 `GROUP` - 3) 2^58.
const GROUP: usize = 4;

const BITS: i32 = 26;
const MASK: u64 = (1 << BITS) - 1;

type Limbs<I> = [<I as Isa>::V; 5];
type Factor<I> = <<I as Isa>::V as Arithmetic>::Factor;

/// A power of r: limbs 1 to 4 times 5, for the products that pass 2^130, and then limbs 0 to 4.
type Power<I> = [Factor<I>; 9];

/// Absorbs the same number of `blocks` in each lane, and returns those that are left over. There
/// must be at least one for each lane.
#[inline(always)]
pub fn absorb<'a, I: Shuffle>(isa: I, poly1305: &mut Limbs64, blocks: &'a [Block]) -> &'a [Block] {
    let (lanes, r) = (2 * I::BLOCKS, poly1305.r);
    let (blocks, rest) = blocks.split_at(blocks.len() - blocks.len() % lanes);
    let (first, mut blocks) = blocks.split_at(lanes);

    // r^n down to r.
    let mut powers = [Number { low: r, top: 0 }; 8];
    unroll!(for i in 0..7 {
        if i + 1 < lanes {
            powers[lanes - 2 - i] = powers[lanes - 1 - i].times(r);
        }
    });
    let r_n = frame!(isa, spread(isa, [powers[0]; 8]));

    let mut first_lane = [Number { low: 0, top: 0 }; 8];
    first_lane[0] = poly1305.h;
    let mut h = frame!(isa, spread(isa, first_lane));
    let first = frame!(isa, load(isa, first));
    unroll!(for i in 0..5 {
        h[i] = h[i].add64(first[i]);
    });
    if blocks.len() >= MIN_BLOCKS_TO_GROUP * I::BLOCKS.div_ceil(2) {
        (h, blocks) = frame!(isa, absorb_groups(isa, h, r_n, blocks));
    }
    let r_n = power::<I>(r_n);
    for blocks in blocks.chunks_exact(lanes) {
        h = frame!(isa, multiply_add(isa, load(isa, blocks), h, &r_n));
    }

    let last = frame!(isa, power::<I>(spread(isa, powers)));
    let h = frame!(isa, multiply_add(isa, [isa.zero(); 5], h, &last));
    poly1305.h = frame!(isa, sum_of_lanes(isa, h));
    rest
}

/// With R = r^n, takes `h` to h R^4 + m0 R^3 + m1 R^2 + m2 R + m3 for each group of blocks m0 to m3,
/// which needs only one pass of carries. Returns the blocks that are left.
///
/// Only m3 is cut into limbs. Word j of each other block is multiplied by a *weight* from a table,
/// which is 2^(32 j) times that block's power of R.
#[inline(always)]
fn absorb_groups<I: Shuffle>(
    isa: I,
    mut h: Limbs<I>,
    r_n: Limbs<I>,
    mut blocks: &[Block],
) -> (Limbs<I>, &[Block]) {
    let (lanes, zero) = (2 * I::BLOCKS, [isa.zero(); 5]);
    let (mut r_power, r_n) = (r_n, power::<I>(r_n));
    let mut weights = [[[isa.zero().factor(); 5]; 4]; GROUP - 1];
    // The sum of 2^128 times each of those powers, for the bit that is set above every block.
    let mut pads = zero;
    for weights in weights.iter_mut().rev() {
        let mut weight = r_power;
        for (word, entry) in weights.iter_mut().enumerate() {
            if word > 0 {
                weight = frame!(isa, times_2_to_32(isa, weight));
            }
            unroll!(for i in 0..5 {
                entry[i] = weight[i].factor();
            });
        }
        unroll!(for i in 0..5 {
            pads[i] = pads[i].add64(weight[i].shift64(32));
        });
        r_power = frame!(isa, multiply_add(isa, zero, r_power, &r_n));
    }
    let r_power = power::<I>(r_power);

    while let Some((group, later)) = blocks.split_at_checked(GROUP * lanes) {
        let mut sum = frame!(isa, load(isa, &group[(GROUP - 1) * lanes..]));
        unroll!(for i in 0..5 {
            sum[i] = sum[i].add64(pointer_barrier(&pads)[i]);
        });
        unroll!(for i in 0..(GROUP - 1) {
            let weights = &pointer_barrier(&weights)[i];
            sum = frame!(isa, add_weighted(isa, sum, &group[i * lanes..], weights));
        });
        // The chain from one group to the next runs through `h`, so it comes last.
        h = frame!(isa, multiply_add(isa, sum, h, &r_power));
        blocks = later;
    }
    (h, blocks)
}

/// Adds each 32-bit word of a block in each lane, times that word's weight.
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

/// Multiplies by 2^32, by moving up one limb and six bits.
#[inline(always)]
fn times_2_to_32<I: Shuffle>(isa: I, [a, b, c, d, e]: Limbs<I>) -> Limbs<I> {
    let mut moved = [times_five(e), a, b, c, d];
    unroll!(for i in 0..5 {
        moved[i] = moved[i].shift64(32 - BITS);
    });
    carry(isa, moved)
}

/// `sum + a * b`, carried. With the limbs of `a` below 2^28 and those of `b` below 5 * 2^24, the
/// product adds less than 2^59 to each column.
#[inline(always)]
fn multiply_add<I: Shuffle>(isa: I, mut sum: Limbs<I>, a: Limbs<I>, b: &Power<I>) -> Limbs<I> {
    unroll!(for i in 0..5 {
        // With few registers, `b` is better left in memory than the cause of spills.
        let b = if FEW_REGISTERS { pointer_barrier(b) } else { b };
        sum = add_products(isa, sum, a[i], &b[4 - i..]);
    });
    carry(isa, sum)
}

/// Adds `a * b[i]` to each column i.
#[inline(always)]
fn add_products<I: Shuffle>(isa: I, mut sum: Limbs<I>, a: I::V, b: &[Factor<I>]) -> Limbs<I> {
    let b: &[_; 5] = &b.as_chunks().0[0];
    enter!(isa, {
        // If LLVM knows that the high half of `a` is zero, it may emit a full 64-bit product, in three
        // multiplications. The later barriers keep it from putting the additions off, and spilling.
        let a = barrier(isa, a).factor();
        unroll!(for i in 0..5 {
            sum[i] = barrier(isa, sum[i].add_product(a, b[i]));
        });
        sum
    })
}

/// A value barrier, only where registers are few. Arm's in-order cores need LLVM to be free to
/// start loads early.
#[inline(always)]
fn barrier<I: Isa>(isa: I, v: I::V) -> I::V {
    if FEW_REGISTERS {
        isa.value_barrier(v)
    } else {
        v
    }
}

/// Brings every limb below 2^26 + 2^15, in two chains that run side by side.
#[inline(always)]
fn carry<I: Shuffle>(isa: I, mut h: Limbs<I>) -> Limbs<I> {
    enter!(isa, {
        unroll!(for step in 0..7 {
            let from = [3, 0, 4, 1, 2, 0, 3][step];
            let (to, excess) = ((from + 1) % 5, h[from].shift64(-BITS));
            h[from] = h[from] & repeat(isa, MASK);
            h[to] = h[to].add64(if to == 0 { times_five(excess) } else { excess });
        });
        h
    })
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
    let [mut lows, mut tops] = [[Block::from([0; 16]); 8]; 2];
    unroll!(for i in 0..(2 * I::BLOCKS) {
        lows[i].0 = numbers[i].low.to_le_bytes();
        tops[i].0 = u128::from(numbers[i].top << 24).to_le_bytes();
    });
    let [low, high] = halves(isa, &lows);
    split(isa, low, high, halves(isa, &tops)[0])
}

/// The limbs of `low + high * 2^64 + top * 2^104`.
#[inline(always)]
fn split<I: Shuffle>(isa: I, low: I::V, high: I::V, top: I::V) -> Limbs<I> {
    enter!(isa, {
        let mask = repeat(isa, MASK);
        [
            low & mask,
            low.shift64(-26) & mask,
            (low.shift64(-52) | high.shift64(12)) & mask,
            high.shift64(-14) & mask,
            high.shift64(-40) | top,
        ]
    })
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
