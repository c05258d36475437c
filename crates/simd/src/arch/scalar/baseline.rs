//! The integer behind [`Block128`](crate::Block128).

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
