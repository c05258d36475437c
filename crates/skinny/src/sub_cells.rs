//! SubCells: the S-boxes of 4 and 8 bits.
//!
//! The designers define each as a few NOR gates and bit permutations. Here the gates are renumbered so
//! that one permutation at the end is enough. The published vectors check both circuits.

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

/// Bit `i` of the output is `x[outputs[i]]` after the last gate.
const fn outputs(bits: usize) -> &'static [usize] {
    match bits {
        4 => &[1, 2, 3, 0],
        _ => &[2, 7, 6, 1, 3, 0, 4, 5],
    }
}

/// The S-box of one cell, for building tables at compile time.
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

/// `S(0)`, which is `0x65`, or `0xc` with four bits. [`substitute`] leaves it for the key to add.
pub const fn offset(bits: usize) -> u8 {
    sbox(bits, 0)
}

/// The bits of the result of [`substitute`], in the order in which its gates finish them.
pub const fn finishing_order<D: Direction, const BITS: usize>() -> [usize; BITS] {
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

/// What stands in for `NOR(x[p], x[q])`, when some planes hold the complement of their bit.
#[derive(Clone, Copy)]
enum Operation {
    /// Both are complemented.
    And,
    /// Only `x[p]` is.
    AndNot,
    /// Neither is. This leaves out a NOT, and so complements `x[t]`.
    Or,
}

/// The gates without any NOT, for cells that start with no bit complemented.
const fn gates_without_not<const BITS: usize>() -> [(Gate, Operation); BITS] {
    let mut result = [([0; 3], Operation::And); BITS];
    let mut complemented = [false; BITS];
    let mut i = 0;
    while i < BITS {
        let [t, p, q] = gates(BITS)[i];
        result[i] = match (complemented[p], complemented[q]) {
            (true, true) => ([t, p, q], Operation::And),
            (true, false) => ([t, p, q], Operation::AndNot),
            (false, true) => ([t, q, p], Operation::AndNot),
            (false, false) => ([t, p, q], Operation::Or),
        };
        complemented[t] ^= matches!(result[i].1, Operation::Or);
        i += 1;
    }
    result
}

/// The S-box or its inverse on bit planes, least significant first, in two operations a gate.
///
/// If the cells are `complemented`, so is the result. Otherwise the forward map is `S(x) ^ offset`,
/// which needs no NOT. The inverse runs the same gates from last to first. Each gate's result goes
/// through `barrier`.
#[inline(always)]
pub fn substitute<D: Direction, B: Bits, const BITS: usize>(
    planes: [B; BITS],
    complemented: bool,
    barrier: impl Fn(B) -> B,
) -> [B; BITS] {
    let gates = const { &gates_without_not::<BITS>() };
    let outputs = const { outputs(BITS) };
    let mut x = planes;
    if const { D::DECRYPT } {
        unroll!(for bit in 0..BITS {
            x[outputs[bit]] = planes[bit];
        });
    }
    unroll!(for i in 0..BITS {
        let (gate, operation) = &gates[if const { D::DECRYPT } {
            BITS - 1 - i
        } else {
            i
        }];
        let (t, a, b) = (gate[0], x[gate[1]], x[gate[2]]);
        x[t] = barrier(x[t] ^ apply(*operation, complemented, a, b));
    });
    let mut result = x;
    if const { !D::DECRYPT } {
        unroll!(for bit in 0..BITS {
            result[bit] = x[outputs[bit]];
        });
    }
    result
}

/// One gate's NOR, as `operation`. If all the cells are `complemented`, every NOR is an AND.
#[inline(always)]
fn apply<B: Bits>(operation: Operation, complemented: bool, a: B, b: B) -> B {
    match operation {
        Operation::AndNot if !complemented => a ^ (a & b),
        Operation::Or if !complemented => a | b,
        _ => a & b,
    }
}
