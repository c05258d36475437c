//! Four 32-bit limbs and a few bits, for cores whose 64-bit product of those takes a fixed time.

use super::{Accumulator, finish_bytes, words};
use bitlane_simd::Block;

/// The product of `h`, below 2^131, and a clamped `r`. Column `i` counts 2^(32 i) times, and is below
/// 2^63.
#[inline(always)]
fn columns(h: &[u32; 5], r: &[u32; 4]) -> [u64; 8] {
    let mut columns = [0; 8];
    for (i, &r) in r.iter().enumerate() {
        for (column, &h) in columns[i..].iter_mut().zip(h) {
            *column += u64::from(h) * u64::from(r);
        }
    }
    columns
}

pub struct Limbs32 {
    /// Below 2^130 + 2^128.
    h: [u32; 5],
    r: [u32; 4],
}

impl Accumulator for Limbs32 {
    #[inline]
    fn new(r: &Block) -> Self {
        let (h, r) = ([0; 5], words(r));
        Self { h, r }
    }

    #[inline]
    fn absorb(&mut self, blocks: &[Block]) {
        let h = &mut self.h;
        for block in blocks {
            let mut sum = 0;
            for (h, word) in h.iter_mut().zip(words(block)) {
                sum += u64::from(*h) + u64::from(word);
                (*h, sum) = (sum as u32, sum >> 32);
            }
            h[4] += sum as u32 + 1;

            let (mut product, mut sum) = ([0; 9], 0);
            for (word, column) in product.iter_mut().zip(columns(h, &self.r)) {
                sum += column;
                (*word, sum) = (sum as u32, sum >> 32);
            }

            // 2^130 is 5: what lies above it is added once where it is, as 4 times, and once shifted.
            let top = product[4] & 3;
            product[4] &= !3;
            for i in 0..4 {
                let once = product[4 + i] >> 2 | product[5 + i] << 30;
                sum += u64::from(product[i]) + u64::from(product[4 + i]) + u64::from(once);
                (h[i], sum) = (sum as u32, sum >> 32);
            }
            h[4] = top + sum as u32;
        }
    }

    #[inline]
    fn finish(&self, s: &Block) -> Block {
        let mut h = [self.h[4] as u8; 17];
        for (bytes, word) in h.as_chunks_mut().0.iter_mut().zip(self.h) {
            *bytes = word.to_le_bytes();
        }
        finish_bytes(&h, s)
    }
}
