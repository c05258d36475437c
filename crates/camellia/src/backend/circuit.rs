//! The S-box s1 on bit planes, least significant first, in 106 gates.
//!
//! The middle is the inversion in a tower of fields, which AES shares. The XORs around it are the
//! affine maps of s1, merged with the changes of basis. The test suite compares the portable backend
//! with a reference that looks s1 up in a table.

use bitlane_simd::Bits;
use bitlane_support::inversion::circuit::{Products, Tower, invert};

/// What the caller adds before the circuit.
pub const CONSTANT_BEFORE: u8 = 0xc5;
/// What the caller adds after it.
pub const CONSTANT_AFTER: u8 = 0x6e;

/// s1, but for its two constants.
#[inline(always)]
pub fn substitute<B: Bits>(x: [B; 8]) -> [B; 8] {
    from_tower(invert(to_tower(x)))
}

#[inline(always)]
fn to_tower<B: Bits>([x0, x1, x2, x3, x4, x5, x6, x7]: [B; 8]) -> Tower<B> {
    let l2 = x2;
    let m1 = x1;
    let h4 = x0 ^ x7;
    let h2 = x1 ^ x2;
    let l3 = x5 ^ h2;
    let h7 = x1 ^ x4;
    let h1 = h4 ^ h7;
    let h0 = h2 ^ h1;
    let l8 = x3 ^ h1;
    let h8 = x6 ^ l8;
    let h6 = h8 ^ h7;
    let l1 = x7 ^ h6;
    let l0 = x2 ^ l1;
    let l6 = l3 ^ l0;
    let l7 = l8 ^ l6;
    let l4 = l1 ^ l7;
    let m0 = x0 ^ l8;
    let h3 = h0 ^ h6;
    let h5 = h4 ^ h3;
    let l5 = x2 ^ l8;
    Tower {
        high: [h0, h1, h2, h3, h4, h5, h6, h7, h8],
        low: [l0, l1, l2, l3, l4, l5, l6, l7, l8],
        linear: [m0, m1],
    }
}

#[inline(always)]
fn from_tower<B: Bits>(products: Products<B>) -> [B; 8] {
    let [q0, q1, q2, q3, q4, q5, q6, q7, q8] = products.high;
    let [q9, q10, q11, q12, q13, q14, q15, q16, q17] = products.low;
    let r0 = q3 ^ q4;
    let r1 = q1 ^ q7;
    let r2 = q0 ^ q1;
    let r3 = q2 ^ r1;
    let y3 = r0 ^ r2;
    let r4 = q12 ^ q13;
    let r5 = q6 ^ q10;
    let r6 = q11 ^ y3;
    let r7 = q9 ^ r5;
    let r8 = q8 ^ r4;
    let r9 = q15 ^ q17;
    let r10 = q8 ^ r3;
    let r11 = q10 ^ r6;
    let r12 = r3 ^ r9;
    let r13 = r8 ^ r9;
    let r14 = q9 ^ r6;
    let y1 = q6 ^ r3;
    let r15 = q4 ^ r13;
    let y5 = r7 ^ r12;
    let r16 = q15 ^ q16;
    let r17 = q12 ^ q14;
    let r18 = q0 ^ q5;
    let r19 = r1 ^ r18;
    let y2 = r11 ^ r16;
    let y7 = r14 ^ r17;
    let r20 = r0 ^ r8;
    let y4 = r15 ^ r19;
    let y0 = r7 ^ r20;
    let y6 = r0 ^ r10;
    [y0, y1, y2, y3, y4, y5, y6, y7]
}
