//! Carry-less products from integer products of two bytes, which take an AVR two cycles.

use super::karatsuba::{Half, Product};

/// Each factor is split into its even and its odd bits. In an integer product of two such parts, the
/// lowest bit of each column is the carry-less result, as long as the column's carry stays in the one
/// bit above it. That holds for up to three terms, and there could be four, so the lowest two bits of
/// `a` are multiplied separately.
pub struct ByteProducts;

impl Product for ByteProducts {
    type Word = u8;

    #[inline]
    fn product(a: u8, b: u8) -> [u8; 2] {
        // Byte by byte, LLVM leaves out the bytes that are zero.
        let multiply = |a: u8, b: u8| u8::split(u16::from(a).wrapping_mul(b.into()));
        let (a_even, a_odd, b_even, b_odd) = (a & 0x54, a & 0xa8, b & 0x55, b & 0xaa);
        let even = [multiply(a_even, b_even), multiply(a_odd, b_odd)];
        let odd = [multiply(a_even, b_odd), multiply(a_odd, b_even)];
        let apart = [multiply(a & 3, b_even), multiply(a & 3, b_odd)];
        let byte = |i: usize| {
            let sum = |[first, second]: [[u8; 2]; 2]| first[i] ^ second[i];
            sum(even) & 0x55 ^ sum(odd) & 0xaa ^ sum(apart)
        };
        [byte(0), byte(1)]
    }
}
