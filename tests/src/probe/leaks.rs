//! Planted leaks, which every check of constant time must flag. Each takes the place of
//! [`Marks::public`](crate::probe::exercise::Marks::public), and so leaks what a real cipher has returned.

use core::hint::black_box;

/// Branches on a secret.
#[inline(never)]
pub fn leak_branch(secret: &mut [u8]) {
    if secret.first().is_some_and(|byte| byte & 1 == 1) {
        black_box(0u8);
    }
    mark_public(secret);
}

/// Loads from an address that depends on a secret.
#[inline(never)]
pub fn leak_address(secret: &mut [u8]) {
    if let Some(&byte) = secret.first() {
        black_box(black_box(&[0u8; 256])[usize::from(byte)]);
    }
    mark_public(secret);
}

fn mark_public(_secret: &mut [u8]) {
    #[cfg(bitlane_memcheck)]
    bitlane_simd::memcheck::mark_public(_secret);
}
