//! Carry-less products from integer products of two bytes, which take an AVR two cycles.

use super::karatsuba::{Half, Product};
use core::hint::black_box;

/// With every other bit of each factor, a sum of three terms carries only into a gap. So two bits of
/// one factor are multiplied by themselves.
pub struct ByteProducts;

impl Product for ByteProducts {
    type Word = u8;

    #[inline]
    fn product(a: u8, b: u8) -> [u8; 2] {
        let multiply = |a: u8, b: u8| u16::from(a).wrapping_mul(b.into());
        let (a_even, a_odd, b_even, b_odd) = (a & 0x54, a & 0xa8, b & 0x55, b & 0xaa);
        let even = (multiply(a_even, b_even) ^ multiply(a_odd, b_odd)) & 0x5555;
        let odd = (multiply(a_even, b_odd) ^ multiply(a_odd, b_even)) & 0xaaaa;
        // LLVM would turn a product with what it knew to be one bit into a branch.
        let first = a & black_box(1);
        u8::split(even ^ odd ^ multiply(first, b) ^ multiply(a & 3 ^ first, b))
    }
}
