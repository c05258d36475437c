//! The integer behind [`Block128`](crate::Block128).

use crate::{Doubling, outline_on_narrow_cores};

pub type Register = u128;

#[inline(always)]
pub fn and(a: u128, b: u128) -> u128 {
    a & b
}

#[inline(always)]
pub fn or(a: u128, b: u128) -> u128 {
    a | b
}

#[inline(always)]
pub fn xor(a: u128, b: u128) -> u128 {
    a ^ b
}

/// The register holds its bytes in the target's order, and [`Doubling`] takes them little-endian.
#[inline(always)]
pub fn double(v: u128) -> u128 {
    outline_on_narrow_cores!(u128::from_le(v).double().to_le())
}
