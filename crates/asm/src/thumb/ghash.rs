//! GHASH.

use core::arch::naked_asm;

/// See [`Absorb`](crate::leaves::ghash::Absorb).
#[inline(always)]
pub fn absorb<const LONG_PRODUCTS: bool>(
    y: &mut u128,
    key: &u128,
    blocks: &[[u8; 16]],
    big_endian: bool,
) {
    let blocks = blocks.as_ptr_range();
    // SAFETY: the routine reads from `start` up to `end`, and otherwise only follows its references.
    unsafe { routine::<LONG_PRODUCTS>(y, key, blocks.start, blocks.end, big_endian) }
}

#[unsafe(naked)]
unsafe extern "C" fn routine<const LONG_PRODUCTS: bool>(
    y: &mut u128,
    key: &u128,
    start: *const [u8; 16],
    end: *const [u8; 16],
    big_endian: bool,
) {
    naked_asm!(include_str!("ghash.s"), long_products = const LONG_PRODUCTS as u8)
}
