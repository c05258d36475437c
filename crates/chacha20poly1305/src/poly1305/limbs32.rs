//! Four 32-bit limbs and a few bits, for every core that [`Limbs64`](super::limbs64::Limbs64) does not suit.

use super::{Poly1305, products};
use bitlane_simd::{Block, leaves, multiplier::Multiplier, target::WORD_BITS, unroll};
use core::hint::black_box;

/// The four words of a number below 2^128, lowest first.
pub type Words = [u32; 4];

/// `Words`, and then the *top*, which counts 2^128 times.
pub type Number = [u32; 5];

/// Words 1 to 3 of r, each times 5/4, and then words 0 to 3. All are below 1.25 * 2^28.
///
/// Clamping makes those three words multiples of 4, and modulo p, 2^128 is 5/4. So the four entries from
/// `3 - i` on, which are called *row* `i`, are the words of r 2^(32 i) modulo p.
pub type Table = [u32; 7];

#[derive(Clone)]
pub struct Limbs32 {
    /// Its top is at most 4.
    pub h: Number,
    pub r: Table,
}

impl Limbs32 {
    /// [`Poly1305::absorb`], by one of the functions of [`products`].
    #[inline(always)]
    pub fn absorb_by(&mut self, blocks: &[Block], product: impl Fn(&Number, &Table) -> [u64; 4]) {
        for block in blocks {
            let [low @ .., top] = &mut self.h;
            *top += 1 + u32::from(add(low, &words(block), 0));
            let columns = product(&self.h, &self.r);

            // The last column's high half is 4x and two more bits. Modulo p, x 2^130 is 4x + x.
            let above = (columns[3] >> 32) as u32;
            let mut carries = [(above & !3) + (above >> 2), 0, 0, 0];
            let [low @ .., top] = &mut self.h;
            unroll!(for j in 0..4 {
                low[j] = columns[j] as u32;
            });
            unroll!(for j in 0..3 {
                carries[j + 1] = (columns[j] >> 32) as u32;
            });
            *top = (above & 3) + u32::from(add(low, &carries, 0));
        }
    }
}

impl Poly1305 for Limbs32 {
    #[inline(always)]
    fn new(r: &Block) -> Self {
        outlined_below_32_bits(|| {
            let r = core::array::from_fn(|i| {
                let word = u32::from_le_bytes(r.as_chunks().0[(i + 1) % 4]);
                if i < 3 { word + (word >> 2) } else { word }
            });
            Self { h: [0; 5], r }
        })
    }

    #[inline]
    fn absorb(&mut self, blocks: &[Block]) {
        match leaves::poly1305::ABSORB {
            // No routine takes long multiplications, which are faster where they are safe.
            Some(routine) if Multiplier::FOR_SECRETS != Multiplier::Full32 => {
                routine(&mut self.h, &self.r, Block::cast_slice_to_core(blocks));
            }
            _ => self.absorb_by(blocks, products::for_this_target),
        }
    }

    #[inline(always)]
    fn finish(&self, s: &Block) -> Block {
        outlined_below_32_bits(|| {
            // h is at least p if h + 5 reaches 2^130. Modulo 2^128, subtracting p is adding that 5.
            // If LLVM knew the 5, it could find the carry by comparing.
            let [low @ .., top] = &self.h;
            let carry = add(&mut [0; 4], low, black_box(5));
            // If LLVM knew that this is 0 or 1, it could branch on it.
            let excess = black_box((*top as u8 + carry) >> 2);
            let mut sum = words(s);
            add(&mut sum, low, excess << 2 | excess);

            let mut tag = Block::default();
            for (bytes, word) in tag.as_chunks_mut().0.iter_mut().zip(sum) {
                *bytes = word.to_le_bytes();
            }
            tag
        })
    }
}

/// Keeps the temporaries of `body` out of the mode's frame, below which ChaCha20 needs its own.
#[inline(always)]
fn outlined_below_32_bits<R>(body: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
    if WORD_BITS < 32 {
        outlined(body)
    } else {
        body()
    }
}

#[inline(always)]
fn words(block: &Block) -> Words {
    let word = |i: usize| u32::from_le_bytes(block.as_chunks().0[i]);
    [word(0), word(1), word(2), word(3)]
}

/// Adds `b` and a small `carry` to `a` modulo 2^128, and returns the carry out of that.
#[inline(always)]
fn add(a: &mut Words, b: &Words, carry: u8) -> u8 {
    if const { WORD_BITS < 32 } {
        return add_bytes(a, b, carry);
    }
    let mut sum = u64::from(carry);
    unroll!(for i in 0..4 {
        sum += u64::from(a[i]) + u64::from(b[i]);
        (a[i], sum) = (sum as u32, sum >> 32);
    });
    sum as u8
}

/// [`add`] without sums of 64 bits, whose carries LLVM finds by a branch on AVR and MSP430.
#[inline(never)]
fn add_bytes(a: &mut Words, b: &Words, carry: u8) -> u8 {
    // If LLVM knew that the sum starts at 0, it would find the first carry with a branch.
    let mut sum = u16::from(black_box(carry));
    for (a, b) in a.iter_mut().zip(b) {
        let mut bytes = a.to_le_bytes();
        unroll!(for i in 0..4 {
            sum += u16::from(bytes[i]) + u16::from(b.to_le_bytes()[i]);
            (bytes[i], sum) = (sum as u8, sum >> 8);
        });
        *a = u32::from_le_bytes(bytes);
    }
    sum as u8
}
