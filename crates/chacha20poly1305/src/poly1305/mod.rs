//! Poly1305 (RFC 8439, section 2.5) over whole blocks, which are all that the AEAD gives it.
//!
//! There is a form for each width of limb. Their methods are `#[inline]` or generic, so that a target
//! compiles only those that it uses.

pub mod columns;
pub mod lanes;
pub mod limbs32;
pub mod limbs64;
pub mod products;
#[cfg(test)]
mod tests;

use bitlane_simd::Block;

/// The accumulator h and the multiplier r, modulo p = 2^130 - 5. Blocks are little-endian numbers.
pub trait Poly1305 {
    /// Starts with h = 0, and an `r` that has been through [`clamp`].
    fn new(r: &Block) -> Self;

    /// For each block in turn, h becomes (h + block + 2^128) r.
    fn absorb(&mut self, blocks: &[Block]);

    /// The tag: h, fully reduced, plus `s`, modulo 2^128.
    fn finish(&self, s: &Block) -> Block;
}

/// Section 2.5: clears the top four bits of each 32-bit word, and the low two of all but the first.
#[inline(always)]
pub fn clamp(r: &Block) -> Block {
    let clamped = u128::from_le_bytes(r.0) & 0x0fff_fffc_0fff_fffc_0fff_fffc_0fff_ffff;
    clamped.to_le_bytes().into()
}
