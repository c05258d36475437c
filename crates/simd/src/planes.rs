//! Moving between bytes and bit planes.

use crate::{Bits, Isa, unroll};

/// How many of `count` blocks to run as bit planes: every whole `batch`, and the rest too unless it has
/// at most `short` blocks, which are faster one by one.
#[inline(always)]
pub const fn blocks_to_slice(count: usize, batch: usize, short: usize) -> usize {
    let tail = count % batch;
    if tail <= short { count - tail } else { count }
}

/// SWAPMOVE: trades the bits of `b` under `mask` with those of `a` that are `distance` higher.
#[inline(always)]
pub fn swap_move<B: Bits>(a: B, b: B, distance: u32, mask: B) -> (B, B) {
    let difference = ((a >> distance) ^ b) & mask;
    (a ^ (difference << distance), b ^ difference)
}

/// In each byte position, bit `j` of word `i` becomes bit `i` of word `j`. `repeat` puts a byte in
/// every position of a word.
#[inline(always)]
pub fn transpose<B: Bits>(mut words: [B; 8], repeat: impl Fn(u8) -> B) -> [B; 8] {
    unroll!(for step in 0..3 {
        let distance = 1 << step;
        let mask = repeat([0x55, 0x33, 0x0f][step]);
        unroll!(for pair in 0..4 {
            let i = pair / distance * 2 * distance + pair % distance;
            let j = i + distance;
            (words[i], words[j]) = swap_move(words[i], words[j], distance as u32, mask);
        });
    });
    words
}

/// [`transpose`] on registers.
#[inline(always)]
pub fn transpose_registers<I: Isa>(isa: I, registers: [I::V; 8]) -> [I::V; 8] {
    transpose(
        registers,
        #[inline(always)]
        |byte| isa.repeat(byte),
    )
}
