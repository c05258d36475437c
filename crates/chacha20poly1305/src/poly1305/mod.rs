//! Poly1305 (RFC 8439, section 2.5) over whole blocks, which are all that the AEAD gives it.
//!
//! There is a form for each kind of multiplier. Their methods are `#[inline]` or generic, so that a
//! target compiles only those that it uses.

pub mod columns;
pub mod lanes;
pub mod limbs13;
pub mod limbs64;
pub mod limbs8;
pub mod masked_sums;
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

/// [`Poly1305::finish`], for an `h` below 2p. It adds bytes, so that no carry is found by
/// a comparison, which small cores make with a branch.
fn finish_bytes(h: &[u8; 17], s: &Block) -> Block {
    // h is at least p if h + 5 reaches 2^130. Modulo 2^128, subtracting p is adding that 5.
    // If LLVM knew the 5, it could find the first carry by comparing.
    let mut carry = core::hint::black_box(5);
    for &byte in &h[..16] {
        carry = (carry + u16::from(byte)) >> 8;
    }
    // If LLVM knew that this is 0 or 1, it could branch on it.
    let excess = core::hint::black_box((u16::from(h[16]) + carry) >> 2);

    let mut sum = excess << 2 | excess;
    let mut tag = Block::default();
    for ((byte, &h), &s) in tag.iter_mut().zip(h).zip(s) {
        sum += u16::from(h) + u16::from(s);
        (*byte, sum) = (sum as u8, sum >> 8);
    }
    tag
}
