//! Inversion in GF(2^8) as a circuit, in a tower of fields: `1/x` is the conjugate of `x` over its
//! norm, and the norm lies in GF(2^4). The linear layers on either side are the caller's.

use core::ops::{BitAnd, BitOr, BitXor};

/// What a circuit works on: any integer or vector.
pub trait Wire:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
}

impl<B: Copy + BitAnd<Output = B> + BitOr<Output = B> + BitXor<Output = B>> Wire for B {}

/// A byte as two elements of GF(2^4).
pub struct Tower<B> {
    /// One half, as the nine sums of its bits that a Karatsuba product takes.
    pub high: [B; 9],
    /// The other half, likewise.
    pub low: [B; 9],
    /// What the norm needs besides the product of the halves.
    pub linear: [B; 2],
}

/// The Karatsuba terms of each half times the inverse of the norm.
pub struct Products<B> {
    /// The terms from [`Tower::high`].
    pub high: [B; 9],
    /// The terms from [`Tower::low`].
    pub low: [B; 9],
}

/// Every bit of the inverse is a sum of the products that this returns.
#[inline(always)]
pub fn invert<B: Wire>(tower: Tower<B>) -> Products<B> {
    let [h0, h1, h2, h3, h4, h5, h6, h7, h8] = tower.high;
    let [l0, l1, l2, l3, l4, l5, l6, l7, l8] = tower.low;
    let [m0, m1] = tower.linear;

    // The norm.
    let p0 = h0 | l0;
    let p1 = h1 & l1;
    let p2 = h2 | l2;
    let p3 = h3 & l3;
    let p4 = h4 & l4;
    let p5 = h5 & l5;
    let p6 = h6 & l6;
    let p7 = h7 | l7;
    let p8 = h8 & l8;
    let n0 = p5 ^ p7;
    let n1 = p6 ^ m0;
    let n2 = p2 ^ p7;
    let n3 = p3 ^ n0;
    let n4 = m1 ^ n3;
    let n5 = p8 ^ n4;
    let n6 = p1 ^ n1;
    let n7 = n2 ^ n6;
    let n8 = p8 ^ n2;
    let n9 = n0 ^ n1;
    let n10 = p0 ^ n8;
    let n11 = p4 ^ n9;

    // Its inverse, as nine sums.
    let e0 = n10 & n5;
    let e1 = n11 ^ e0;
    let e2 = n10 ^ n7;
    let e3 = e2 & e1;
    let e4 = e0 ^ e3;
    let e5 = n7 & e4;
    let e6 = n11 ^ n5;
    let e7 = e0 ^ n7;
    let e8 = e6 & e7;
    let e9 = e1 ^ e8;
    let e10 = n11 & e9;
    let d1 = n11 ^ e8;
    let d5 = e5 ^ n10;
    let d4 = e3 ^ n7;
    let d3 = d5 ^ d4;
    let d7 = d1 ^ d4;
    let d2 = e10 ^ e6;
    let d0 = d1 ^ d2;
    let d6 = d0 ^ d3;
    let d8 = d7 ^ d6;

    Products {
        high: [
            d0 & h0,
            d1 & h1,
            d2 & h2,
            d3 & h3,
            d4 & h4,
            d5 & h5,
            d6 & h6,
            d7 & h7,
            d8 & h8,
        ],
        low: [
            d0 & l0,
            d1 & l1,
            d2 & l2,
            d3 & l3,
            d4 & l4,
            d5 & l5,
            d6 & l6,
            d7 & l7,
            d8 & l8,
        ],
    }
}
