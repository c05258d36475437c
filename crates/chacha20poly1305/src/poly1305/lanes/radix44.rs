//! Three limbs of 44, 44 and 42 bits, for products of 52 by 52 bits.

use super::{Radix, load, low_bits, times_five};
use bitlane_simd::{Block, Isa, Shuffle, arithmetic::Arithmetic, enter, frame, unroll};

const BITS: i32 = 44;
const LAST_BITS: i32 = 130 - 2 * BITS;

/// With fewer blocks, squaring r^n costs more than pairs save.
const MIN_BLOCKS_TO_PAIR: usize = 48;

type Limbs<I> = [<I as Isa>::V; 3];

/// For each limb, the sums of the low 52 bits of its products, and of their high bits.
type Columns<I> = [[<I as Isa>::V; 2]; 3];

pub struct Radix44;

impl<I: Shuffle> Radix<I, 3> for Radix44 {
    const BITS: i32 = BITS;

    /// Limbs 1 and 2 times 20, since 2^132 is 20 modulo p, and then limbs 0 to 2.
    type Power = [I::V; 5];

    #[inline(always)]
    fn power([a, b, c]: Limbs<I>) -> [I::V; 5] {
        [times_five(b).shift64(2), times_five(c).shift64(2), a, b, c]
    }

    #[inline(always)]
    fn multiply_add(isa: I, sum: Limbs<I>, a: Limbs<I>, b: &[I::V; 5]) -> Limbs<I> {
        carry(isa, add_product(isa, columns(isa, sum), a, b))
    }

    /// With R = r^n, takes `h` to h R^2 + m0 R + m1 for each pair of blocks m0 and m1.
    #[inline(always)]
    fn absorb_groups(
        isa: I,
        mut h: Limbs<I>,
        r_n: Limbs<I>,
        mut blocks: &[Block],
    ) -> (Limbs<I>, &[Block]) {
        if blocks.len() < MIN_BLOCKS_TO_PAIR {
            return (h, blocks);
        }
        let (lanes, once) = (2 * I::BLOCKS, <Self as Radix<I, 3>>::power(r_n));
        let square = frame!(isa, Self::multiply_add(isa, [isa.zero(); 3], r_n, &once));
        let twice = <Self as Radix<I, 3>>::power(square);
        while let Some((pair, later)) = blocks.split_at_checked(2 * lanes) {
            let m0 = frame!(isa, load::<I, Self, 3>(isa, pair));
            let m1 = frame!(isa, load::<I, Self, 3>(isa, &pair[lanes..]));
            let sum = frame!(isa, add_product(isa, columns(isa, m1), m0, &once));
            // The chain from one pair to the next runs through `h`, so it comes last.
            h = frame!(isa, carry(isa, add_product(isa, sum, h, &twice)));
            blocks = later;
        }
        (h, blocks)
    }
}

#[inline(always)]
fn columns<I: Isa>(isa: I, [a, b, c]: Limbs<I>) -> Columns<I> {
    [[a, isa.zero()], [b, isa.zero()], [c, isa.zero()]]
}

/// Adds `a * b`. Limbs are below 2^46, and so `b`'s multiples below 2^51, which the multiplier takes
/// whole. A column then gains under 2^54 in its low sum, and under 2^47 in its high one.
#[inline(always)]
fn add_product<I: Shuffle>(isa: I, mut sum: Columns<I>, a: Limbs<I>, b: &[I::V; 5]) -> Columns<I> {
    unroll!(for i in 0..3 {
        unroll!(for j in 0..3 {
            sum[j] = isa.add_product52(sum[j], a[i], b[2 + j - i]);
        });
    });
    sum
}

/// Brings the limbs of at most two products below 2^44 + 2^19, and the last below 2^42 + 2^19.
#[inline(always)]
fn carry<I: Shuffle>(isa: I, [[a, a_high], [b, b_high], [c, c_high]]: Columns<I>) -> Limbs<I> {
    // A high sum counts 2^52 times, so it belongs in the next limb. Past the last, 2^130 is 5.
    let [a, b, c] = enter!(
        isa,
        [
            a.add64(times_five(c_high.shift64(52 - LAST_BITS))),
            b.add64(a_high.shift64(52 - BITS)),
            c.add64(b_high.shift64(52 - BITS)),
        ]
    );
    enter!(
        isa,
        [
            low_bits(isa, a, BITS).add64(times_five(c.shift64(-LAST_BITS))),
            low_bits(isa, b, BITS).add64(a.shift64(-BITS)),
            low_bits(isa, c, LAST_BITS).add64(b.shift64(-BITS)),
        ]
    )
}
