//! Poly1305 over whole blocks, which are all that the AEAD gives it.
//!
//! It has an [`Accumulator`] for each kind of multiplier, and a target gets the fastest form whose products
//! take a fixed time on every core that the target may run on. Methods are `#[inline]`, so that
//! the other forms are not compiled.

pub mod lanes;
pub mod limbs13;
pub mod limbs32;
pub mod limbs64;
pub mod limbs8;
pub mod masked_sums;
#[cfg(test)]
mod tests;

use bitlane_simd::Block;

/// The accumulator h and the multiplier r, modulo p = 2^130 - 5. Blocks are little-endian numbers.
pub trait Accumulator {
    /// Starts with h = 0, and an `r` that has been through [`clamp`].
    fn new(r: &Block) -> Self;

    /// For each block in turn, h becomes (h + block + 2^128) r.
    fn absorb(&mut self, blocks: &[Block]);

    /// The tag: h, fully reduced, plus `s`, modulo 2^128.
    fn finish(&self, s: &Block) -> Block;
}

/// Clears the top four bits of each 32-bit word, and the low two of all but the first.
#[inline(always)]
pub fn clamp(r: &Block) -> Block {
    let clamped = u128::from_le_bytes(r.0) & 0x0fff_fffc_0fff_fffc_0fff_fffc_0fff_ffff;
    clamped.to_le_bytes().into()
}

/// The 32-bit words of `block`, lowest first.
#[inline(always)]
fn words(block: &Block) -> [u32; 4] {
    let mut words = [0; 4];
    for (word, bytes) in words.iter_mut().zip(block.as_chunks().0) {
        *word = u32::from_le_bytes(*bytes);
    }
    words
}

/// [`Accumulator::finish`], for an `h` below 2p. In bytes, whose sums need no carry flag on any core.
fn finish_bytes(h: &[u8; 17], s: &Block) -> Block {
    // h is at least p if h + 5 reaches 2^130. Modulo 2^128, subtracting p is adding that 5.
    // Hidden, or LLVM could find the first carry by comparing, which on AVR is a branch.
    let mut carry = core::hint::black_box(5);
    for &byte in &h[..16] {
        carry = (carry + u16::from(byte)) >> 8;
    }
    // Hidden, or LLVM could see that it is 0 or 1 and branch on it.
    let excess = core::hint::black_box((u16::from(h[16]) + carry) >> 2);

    let mut sum = excess << 2 | excess;
    let mut tag = Block::default();
    for ((byte, &h), &s) in tag.iter_mut().zip(h).zip(s) {
        sum += u16::from(h) + u16::from(s);
        (*byte, sum) = (sum as u8, sum >> 8);
    }
    tag
}
