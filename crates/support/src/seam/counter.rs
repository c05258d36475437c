//! Counter mode (NIST SP 800-38A, section 6.5): the counter, and the methods that suit any cipher.

use super::Encrypt128;
use crate::partial;
use bitlane_simd::target::CARRIES_BY_SELECT;
use bitlane_simd::{Block, Block128, Isa, Portable, SMALL_CORE, outline, unroll_long};
use cipher::{InOutBuf, consts::U16};
use core::slice::{from_mut, from_ref};

/// The bits of a counter block that count. They wrap around, and the others never change.
#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    /// The last four bytes, big-endian, as in GCM, whose standard calls the increment `inc_32`.
    Bits32,
    /// The first four bytes, little-endian, as in GCM-SIV.
    Bits32Le,
    /// The whole block, big-endian.
    Bits128,
}

/// A counter block.
#[derive(Clone, Copy)]
pub struct Counter {
    /// The block as an integer, in the byte order of `width`, so that its low bits count. It may be secret.
    pub value: u128,
    /// The bits that count. This is public.
    pub width: Width,
}

impl Counter {
    /// The counter of all 128 bits, `steps` blocks after `iv`.
    #[inline(always)]
    pub fn after(iv: &Block, steps: u128) -> Self {
        Self {
            value: add(u128::from_be_bytes(iv.0), steps),
            width: Width::Bits128,
        }
    }

    /// The counter `steps` blocks later.
    #[inline(always)]
    pub fn plus(self, steps: usize) -> Self {
        let value = match self.width {
            Width::Bits32 | Width::Bits32Le => {
                let count = (self.value as u32).wrapping_add(steps as u32);
                self.value >> 32 << 32 | u128::from(count)
            }
            Width::Bits128 => add(self.value, steps as u128),
        };
        Self { value, ..self }
    }

    /// The block's bytes.
    #[inline(always)]
    pub fn block(self) -> Block {
        match self.width {
            Width::Bits32 | Width::Bits128 => self.value.to_be_bytes().into(),
            Width::Bits32Le => self.value.to_le_bytes().into(),
        }
    }

    /// Fills `blocks` with this counter block and its successors, and moves past them.
    #[inline(always)]
    fn fill(&mut self, blocks: &mut [Block]) {
        let width = self.width;
        let mut fill = {
            #[inline(always)]
            |width| {
                for block in &mut *blocks {
                    *block = self.block();
                    self.value = Self { width, ..*self }.plus(1).value;
                }
            }
        };
        // Each width has its own loop, so that a 32-bit counter never meets the wider addition.
        match width {
            Width::Bits32 | Width::Bits32Le => fill(Width::Bits32),
            Width::Bits128 => fill(Width::Bits128),
        }
    }
}

/// `a + b` modulo 2^128, with no branch on a carry.
#[inline(always)]
fn add(a: u128, b: u128) -> u128 {
    if const { CARRIES_BY_SELECT } {
        add_by_limbs(a, b)
    } else {
        a.wrapping_add(b)
    }
}

/// Limbs of 16 bits leave each carry in the upper half of a sum, so none is found by a comparison.
#[inline]
fn add_by_limbs(a: u128, b: u128) -> u128 {
    let (mut a, b, mut sum) = (a.to_le_bytes(), b.to_le_bytes(), 0);
    for (a, b) in a.as_chunks_mut().0.iter_mut().zip(b.as_chunks().0) {
        sum = (sum >> 16) + u32::from(u16::from_le_bytes(*a)) + u32::from(u16::from_le_bytes(*b));
        *a = (sum as u16).to_le_bytes();
    }
    u128::from_le_bytes(a)
}

/// [`Encrypt128::ctr`] for a cipher that can only `encrypt` blocks in memory.
///
/// The buffer has `N` blocks: one for `extra`, and the rest for the keystream.
#[inline(always)]
pub fn ctr_through_buffer<const N: usize>(
    encrypt: impl Fn(&mut [Block]),
    mut counter: Counter,
    mut data: InOutBuf<'_, '_, u8>,
    mut extra: Option<&mut Block>,
) {
    let run = {
        #[inline(always)]
        move || {
            let mut buffer = [Block::default(); N];
            while !data.is_empty() || extra.is_some() {
                let len = data.len().min(16 * (N - 1));
                let (chunk, rest) = data.split_at(len);
                let count = len.div_ceil(16);
                counter.fill(&mut buffer[..count]);
                let extra = extra.take_if(|_| rest.is_empty());
                // As a value. A plain copy is a call of `memmove`, which is large for a small core.
                if let Some(extra) = &extra {
                    buffer[count] = Block128::from(**extra).into();
                }
                encrypt(&mut buffer[..count + usize::from(extra.is_some())]);
                if let Some(extra) = extra {
                    *extra = Block128::from(buffer[count]).into();
                }
                xor_keystream(&buffer, chunk);
                data = rest;
            }
        }
    };
    // Nothing measures a small core's frames, and one more would only add to its stack.
    if const { SMALL_CORE } {
        run();
    } else {
        outline!(Portable, callee_stack: 384, run());
    }
}

/// [`Encrypt128::ctr`] from the block `counter`, for cores of 8 and 16 bits. It works on bytes and copies
/// nothing, since there a step on a `u128` takes much code, and a copy is a slow call.
#[inline(never)]
pub(super) fn ctr_block_by_block(
    cipher: &(impl Encrypt128 + ?Sized),
    counter: &mut Block,
    width: Width,
    data: InOutBuf<'_, '_, u8>,
) {
    let keystream = &mut Block::default();
    let (blocks, mut rest) = data.into_chunks::<U16>();
    for mut block in blocks {
        cipher.encrypt(one_block(counter, keystream));
        increment(counter, width);
        unroll_long!(for i in 0..16 {
            block.get_out()[i] = block.get_in()[i] ^ keystream[i];
        });
    }
    if !rest.is_empty() {
        cipher.encrypt(one_block(counter, keystream));
        rest.xor_in2out(&keystream[..rest.len()]);
    }
}

#[inline(always)]
fn one_block<'a>(input: &'a Block, output: &'a mut Block) -> InOutBuf<'a, 'a, Block> {
    InOutBuf::new(from_ref(input), from_mut(output)).expect("the lengths are equal")
}

/// [`Counter::plus`] one, on the bytes of its block.
#[inline(always)]
fn increment(block: &mut Block, width: Width) {
    let mut carry = 1;
    for i in 0..if width == Width::Bits128 { 16 } else { 4 } {
        let byte = &mut block[if width == Width::Bits32Le { i } else { 15 - i }];
        [carry, *byte] = (u16::from(*byte) + u16::from(carry)).to_be_bytes();
    }
}

/// XORs `data` with the start of `keystream`, which must be at least as long.
#[inline(always)]
pub fn xor_keystream(keystream: &[Block], data: InOutBuf<'_, '_, u8>) {
    let (blocks, mut rest) = data.into_chunks();
    if !rest.is_empty() {
        let last = &keystream[blocks.len()];
        if const { SMALL_CORE } {
            rest.xor_in2out(&last[..rest.len()]);
        } else {
            partial::add(Portable, Portable.load_block(last), rest);
        }
    }
    for (mut block, &keystream) in blocks.into_iter().zip(keystream) {
        *block.get_out() = (Block128::from(*block.get_in()) ^ keystream.into()).into();
    }
}

#[cfg(test)]
mod tests {
    use super::{Counter, Width, increment};

    #[test]
    fn bytes_count_as_integers_do() {
        for width in [Width::Bits32, Width::Bits32Le, Width::Bits128] {
            for value in (0..128).map(|bits| u128::MAX >> bits) {
                let counter = Counter { value, width };
                let mut block = counter.block();
                increment(&mut block, width);
                assert_eq!(block, counter.plus(1).block());
            }
        }
    }

    #[test]
    fn limbs_carry_as_integers_do() {
        let edges = (0..128).map(|bits| u128::MAX >> bits);
        for a in edges.clone() {
            for b in edges.clone().chain([0, 1 << 64, 1 << 127]) {
                assert_eq!(super::add_by_limbs(a, b), a.wrapping_add(b));
            }
        }
    }
}
