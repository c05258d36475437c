//! Multiplying and dividing by x, modulo x^128 + x^7 + x^2 + x + 1. The top bit stands for x^0.

use core::hint::black_box;

/// A byte of ones if the lowest bit of `value` is set, and otherwise zero. The 1 is hidden, because LLVM
/// turns what it knows to be such a mask into a branch.
fn mask(value: u128) -> u8 {
    (value as u8 & black_box(1)).wrapping_neg()
}

/// The product with x. The constant is the R of SP 800-38D, section 6.3.
pub fn times_x(element: u128) -> u128 {
    element >> 1 ^ u128::from(mask(element) & 0xe1) << 120
}

/// The inverse of [`times_x`].
pub fn over_x(element: u128) -> u128 {
    element.rotate_left(1) ^ u128::from(mask(element >> 127) & 0xc2) << 120
}
