//! The S-box on bit planes, least significant first: 109 gates forwards and 111 backwards.
//!
//! Both leave out the S-box's constant, which is added with the round key.

use crate::inversion::circuit::{Products, Tower, Wire, invert};

/// `SubBytes(x) ^ 63`.
#[inline(always)]
pub fn sub_bytes<B: Wire>(x: [B; 8]) -> [B; 8] {
    affine_from_tower(invert(to_tower(x)))
}

/// `InvSubBytes(x ^ 63)`, the inverse of [`sub_bytes`].
#[inline(always)]
pub fn inv_sub_bytes<B: Wire>(x: [B; 8]) -> [B; 8] {
    from_tower(invert(inv_affine_to_tower(x)))
}

/// The change of basis.
#[inline(always)]
fn to_tower<B: Wire>([x0, x1, x2, x3, x4, x5, x6, x7]: [B; 8]) -> Tower<B> {
    let h1 = x6;
    let l8 = x1;
    let l3 = x5 ^ x7;
    let t0 = x1 ^ x2;
    let h0 = x5 ^ t0;
    let h2 = x6 ^ h0;
    let l0 = t0 ^ x3;
    let l6 = l3 ^ l0;
    let l7 = x1 ^ l6;
    let h8 = x0 ^ l7;
    let h5 = h2 ^ h8;
    let h3 = l6 ^ x4;
    let h4 = h5 ^ h3;
    let h7 = x6 ^ h4;
    let h6 = h0 ^ h3;
    let m1 = x2 ^ h3;
    let l2 = m1 ^ h2;
    let l1 = l0 ^ l2;
    let l4 = l7 ^ l1;
    let l5 = x1 ^ l2;
    let m0 = x3 ^ h7;
    Tower {
        high: [h0, h1, h2, h3, h4, h5, h6, h7, h8],
        low: [l0, l1, l2, l3, l4, l5, l6, l7, l8],
        linear: [m0, m1],
    }
}

/// The change back, then the S-box's linear map.
#[inline(always)]
fn affine_from_tower<B: Wire>(products: Products<B>) -> [B; 8] {
    let [q0, q1, q2, q3, q4, q5, q6, q7, q8] = products.high;
    let [q9, q10, q11, q12, q13, q14, q15, q16, q17] = products.low;
    let r0 = q13 ^ q15;
    let r1 = q2 ^ q7;
    let r2 = q1 ^ q8;
    let r3 = q6 ^ q16;
    let r4 = q14 ^ r0;
    let r5 = q3 ^ q4;
    let r6 = r3 ^ r4;
    let r7 = r1 ^ r5;
    let r8 = q9 ^ q11;
    let y3 = r2 ^ r7;
    let r9 = q3 ^ q5;
    let r10 = q17 ^ r8;
    let r11 = r2 ^ r6;
    let y6 = r4 ^ r10;
    let r12 = q16 ^ r9;
    let r13 = q11 ^ r3;
    let r14 = r9 ^ r11;
    let r15 = q8 ^ r10;
    let r16 = q1 ^ r6;
    let r17 = q12 ^ q17;
    let r18 = r0 ^ y3;
    let y0 = r17 ^ r18;
    let r19 = r7 ^ r13;
    let y7 = r1 ^ r16;
    let r20 = q15 ^ r19;
    let r21 = q7 ^ r12;
    let y2 = r15 ^ r21;
    let y5 = q0 ^ r11;
    let r22 = q10 ^ r20;
    let y4 = q0 ^ r22;
    let y1 = q2 ^ r14;
    [y0, y1, y2, y3, y4, y5, y6, y7]
}

/// The inverse of the S-box's linear map, then the change of basis.
#[inline(always)]
fn inv_affine_to_tower<B: Wire>([x0, x1, x2, x3, x4, x5, x6, x7]: [B; 8]) -> Tower<B> {
    let l0 = x5;
    let m1 = x0 ^ x2;
    let t0 = x0 ^ x7;
    let h8 = x1 ^ t0;
    let l2 = t0 ^ x3;
    let h2 = m1 ^ l2;
    let h5 = h8 ^ h2;
    let l1 = x5 ^ l2;
    let h0 = l1 ^ x4;
    let h1 = h2 ^ h0;
    let l7 = x7 ^ h1;
    let l4 = l1 ^ l7;
    let t1 = h1 ^ x6;
    let l3 = h8 ^ t1;
    let l6 = x5 ^ l3;
    let h3 = x3 ^ l6;
    let h4 = h5 ^ h3;
    let l8 = l7 ^ l6;
    let h7 = h1 ^ h4;
    let h6 = x2 ^ l8;
    let l5 = l2 ^ l8;
    let t2 = l2 ^ x6;
    let m0 = l7 ^ t2;
    Tower {
        high: [h0, h1, h2, h3, h4, h5, h6, h7, h8],
        low: [l0, l1, l2, l3, l4, l5, l6, l7, l8],
        linear: [m0, m1],
    }
}

/// The change back.
#[inline(always)]
fn from_tower<B: Wire>(products: Products<B>) -> [B; 8] {
    let [q0, q1, q2, q3, q4, q5, q6, q7, q8] = products.high;
    let [q9, q10, q11, q12, q13, q14, q15, q16, q17] = products.low;
    let r0 = q11 ^ q14;
    let r1 = q2 ^ q5;
    let r2 = q3 ^ q8;
    let r3 = q10 ^ r2;
    let r4 = q12 ^ q17;
    let r5 = q6 ^ r3;
    let r6 = r0 ^ r4;
    let r7 = q15 ^ r6;
    let r8 = q4 ^ r0;
    let r9 = q4 ^ r5;
    let r10 = q1 ^ r1;
    let r11 = q0 ^ q3;
    let y3 = r1 ^ r11;
    let r12 = q9 ^ q12;
    let r13 = q1 ^ r3;
    let r14 = q2 ^ r13;
    let r15 = q13 ^ r8;
    let r16 = q16 ^ y3;
    let y2 = q10 ^ r7;
    let r17 = r7 ^ r10;
    let r18 = r9 ^ r12;
    let r19 = q7 ^ r14;
    let y0 = r7 ^ r9;
    let y1 = r15 ^ r19;
    let r20 = r8 ^ r12;
    let y6 = q13 ^ r18;
    let r21 = q14 ^ r4;
    let y5 = r5 ^ r17;
    let y4 = r16 ^ r21;
    let y7 = r10 ^ r20;
    [y0, y1, y2, y3, y4, y5, y6, y7]
}
