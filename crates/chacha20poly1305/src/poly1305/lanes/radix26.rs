//! Five limbs of 26 bits, for products of 32 by 32 bits.

use super::{Radix, halves, load, low_bits, times_five};
use bitlane_simd::target::FEW_REGISTERS;
use bitlane_simd::{Block, Isa, Shuffle, arithmetic::Arithmetic};
use bitlane_simd::{enter, frame, outline, pointer_barrier, unroll};

/// With fewer blocks, the tables of a group cost more than they save.
const MIN_BLOCKS_TO_GROUP: usize = 112;

/// The blocks that each lane takes in a group. A group's columns stay below (5 `GROUP` - 3) 2^58.
const GROUP: usize = 4;

const BITS: i32 = 26;

type Limbs<I> = [<I as Isa>::V; 5];
type Factor<I> = <<I as Isa>::V as Arithmetic>::Factor;

/// A power of r: limbs 1 to 4 times 5, for the products that pass 2^130, and then limbs 0 to 4.
type Power<I> = [Factor<I>; 9];

pub struct Radix26;

impl<I: Shuffle> Radix<I, 5> for Radix26 {
    const BITS: i32 = BITS;
    type Power = Power<I>;

    #[inline(always)]
    fn power(limbs: Limbs<I>) -> Power<I> {
        let mut power = [limbs[0].factor(); 9];
        unroll!(for i in 0..4 {
            power[i] = times_five(limbs[i + 1]).factor();
            power[i + 5] = limbs[i + 1].factor();
        });
        power
    }

    /// With the limbs of `a` below 2^28 and those of `b` below 5 * 2^24, the
    /// product adds less than 2^59 to each column.
    #[inline(always)]
    fn multiply_add(isa: I, mut sum: Limbs<I>, a: Limbs<I>, b: &Power<I>) -> Limbs<I> {
        unroll!(for i in 0..5 {
            // With few registers, `b` is better left in memory than the cause of spills.
            let b = if FEW_REGISTERS { pointer_barrier(b) } else { b };
            sum = add_products(isa, sum, a[i], &b[4 - i..]);
        });
        carry(isa, sum)
    }

    #[inline(always)]
    fn absorb_groups(isa: I, h: Limbs<I>, r_n: Limbs<I>, blocks: &[Block]) -> (Limbs<I>, &[Block]) {
        if blocks.len() < MIN_BLOCKS_TO_GROUP {
            return (h, blocks);
        }
        // The tables get a frame of their own, so that shorter strings need not wipe it.
        outline!(isa, absorb_groups(isa, h, r_n, blocks))
    }
}

/// With R = r^n, takes `h` to h R^4 + m0 R^3 + m1 R^2 + m2 R + m3 for each group of blocks m0 to m3,
/// which needs only one pass of carries.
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
    let (mut r_power, r_n) = (r_n, <Radix26 as Radix<I, 5>>::power(r_n));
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
        r_power = frame!(isa, Radix26::multiply_add(isa, zero, r_power, &r_n));
    }
    let r_power = <Radix26 as Radix<I, 5>>::power(r_power);

    while let Some((group, later)) = blocks.split_at_checked(GROUP * lanes) {
        let mut sum = frame!(
            isa,
            load::<I, Radix26, 5>(isa, &group[(GROUP - 1) * lanes..])
        );
        unroll!(for i in 0..5 {
            sum[i] = sum[i].add64(pointer_barrier(&pads)[i]);
        });
        unroll!(for i in 0..(GROUP - 1) {
            let weights = &pointer_barrier(&weights)[i];
            sum = frame!(isa, add_weighted(isa, sum, &group[i * lanes..], weights));
        });
        // The chain from one group to the next runs through `h`, so it comes last.
        h = frame!(isa, Radix26::multiply_add(isa, sum, h, &r_power));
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
            h[from] = low_bits(isa, h[from], BITS);
            h[to] = h[to].add64(if to == 0 { times_five(excess) } else { excess });
        });
        h
    })
}
