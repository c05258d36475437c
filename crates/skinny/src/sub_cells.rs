//! The S-boxes of 4 and 8 bits. Each is a few NOR gates, and then a new order of the bits.

use bitlane_simd::{Bits, Direction, unroll};

/// `[t, p, q]` stands for `x[t] ^= NOR(x[p], x[q])`.
type Gate = [usize; 3];

/// An S-box has as many gates as bits.
const fn gates(bits: usize) -> &'static [Gate] {
    match bits {
        4 => &[[0, 3, 2], [3, 2, 1], [2, 1, 0], [1, 0, 3]],
        _ => &[
            [4, 7, 6],
            [0, 3, 2],
            [6, 2, 1],
            [5, 4, 0],
            [1, 0, 3],
            [7, 6, 5],
            [3, 5, 4],
            [2, 7, 1],
        ],
    }
}

/// Where the gates leave each bit of the output.
const fn outputs(bits: usize) -> &'static [usize] {
    match bits {
        4 => &[1, 2, 3, 0],
        _ => &[2, 7, 6, 1, 3, 0, 4, 5],
    }
}

/// The S-box, for constants.
pub const fn sbox(bits: usize, mut x: u8) -> u8 {
    let mut i = 0;
    while i < bits {
        let [t, p, q] = gates(bits)[i];
        x ^= (!(x >> p | x >> q) & 1) << t;
        i += 1;
    }
    let mut y = 0;
    while i > 0 {
        i -= 1;
        y = y << 1 | x >> outputs(bits)[i] & 1;
    }
    y
}

/// What [`substitute`] leaves out on plain cells: `65`, or `c` with four bits.
pub const fn offset(bits: usize) -> u8 {
    sbox(bits, 0)
}

/// The bits of the result of [`substitute`], from the first that is ready to the last.
pub const fn finishing<D: Direction, const BITS: usize>() -> [usize; BITS] {
    let mut order = [0; BITS];
    let mut i = 0;
    while i < BITS {
        if D::DECRYPT {
            order[i] = gates(BITS)[BITS - 1 - i][0];
        } else {
            while outputs(BITS)[order[i]] != gates(BITS)[i][0] {
                order[i] += 1;
            }
        }
        i += 1;
    }
    order
}

/// The S-box or its inverse on bit planes, least significant first, in two operations a gate.
///
/// If the cells are `complemented`, so is the result. Otherwise the forward map is
/// `S(x) ^ offset`, which spares the gates their NOTs. Each gate's result goes through `barrier`.
#[inline(always)]
pub fn substitute<D: Direction, B: Bits, const BITS: usize>(
    planes: [B; BITS],
    complemented: bool,
    barrier: impl Fn(B) -> B,
) -> [B; BITS] {
    let (gates, outputs) = const { (gates(BITS), outputs(BITS)) };
    // Which planes hold the complement of their bit. All this is known at compile time.
    let flipped = &mut [complemented; BITS];
    let mut x = planes;
    if D::DECRYPT {
        unroll!(for bit in 0..BITS {
            x[outputs[bit]] = planes[bit];
            flipped[outputs[bit]] |= const { offset(BITS) } >> bit & 1 == 1;
        });
    }
    unroll!(for i in 0..BITS {
        let [t, p, q] = gates[if D::DECRYPT { BITS - 1 - i } else { i }];
        let (a, b) = (x[p], x[q]);
        x[t] ^= match (flipped[p], flipped[q]) {
            (true, true) => a & b,
            (true, false) => and_not(a, b),
            (false, true) => and_not(b, a),
            (false, false) => a | b,
        };
        x[t] = barrier(x[t]);
        flipped[t] ^= !flipped[p] && !flipped[q];
    });
    let mut result = x;
    if !D::DECRYPT {
        unroll!(for bit in 0..BITS {
            result[bit] = x[outputs[bit]];
        });
    }
    result
}

#[inline(always)]
fn and_not<B: Bits>(a: B, b: B) -> B {
    a ^ (a & b)
}
