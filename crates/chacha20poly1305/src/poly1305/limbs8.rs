//! Seventeen bytes, for AVR, whose one multiplication is of 8 by 8 bits.

use super::{Poly1305, finish_bytes};
use bitlane_simd::Block;

pub struct Limbs8 {
    /// Below 2^130 + 2^128.
    h: [u8; 17],
    r: Block,
}

impl Poly1305 for Limbs8 {
    #[inline]
    fn new(r: &Block) -> Self {
        Self { h: [0; 17], r: *r }
    }

    #[inline]
    fn absorb(&mut self, blocks: &[Block]) {
        let h = &mut self.h;
        for block in blocks {
            // If LLVM knew that the sum starts at 0, it would find the first carry with a branch.
            let mut sum = core::hint::black_box(0);
            for (h, &byte) in h.iter_mut().zip(block) {
                sum += u16::from(*h) + u16::from(byte);
                (*h, sum) = (sum as u8, sum >> 8);
            }
            h[16] += sum as u8 + 1;

            let mut product = [0; 33];
            for (i, &r) in self.r.iter().enumerate() {
                let mut sum = 0;
                for (byte, &h) in product[i..].iter_mut().zip(&*h) {
                    sum += u16::from(h).wrapping_mul(r.into()) + u16::from(*byte);
                    (*byte, sum) = (sum as u8, sum >> 8);
                }
                product[i + 17] = sum as u8;
            }

            // Modulo p, x 2^130 is 4x + x. With their lowest two bits cleared, the bytes from 2^128
            // up are 4x.
            let top = product[16] & 3;
            product[16] &= !3;
            let mut sum = 0;
            for i in 0..16 {
                let x = product[16 + i] >> 2 | product[17 + i] << 6;
                sum += u16::from(product[i]) + u16::from(product[16 + i]) + u16::from(x);
                (h[i], sum) = (sum as u8, sum >> 8);
            }
            h[16] = top + sum as u8;
        }
    }

    #[inline]
    fn finish(&self, s: &Block) -> Block {
        finish_bytes(&self.h, s)
    }
}
