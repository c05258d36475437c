//! Compares each routine in assembly with its portable twin.
//!
//! There is a mark for each algorithm, whose value is the number of comparisons for one input. The
//! status is 0, or the number of the first algorithm whose results differed, counted from 1.

#![no_std]
#![no_main]

use bitlane_firmware::board::{exit, mark};
use bitlane_firmware::cases::{Field, noise};
use core::hint::black_box;

type Compare = fn(&[u8; 256], &mut dyn FnMut(&[u8], &[u8]));

/// The last is a control, which must differ.
const ALGORITHMS: [Compare; 5] = [
    bitlane::aes::twins::compare,
    bitlane::chacha20poly1305::twins::compare,
    bitlane_galois::twins::compare,
    bitlane_gift::twins::compare,
    |input, same| same(&input[..16], &input[1..17]),
];

/// Each byte of an input is `noise & and | or`: zeros, ones, then nearly those, which make carries
/// run far, and plain noise.
const PATTERNS: [(u8, u8); 6] = [
    (0, 0),
    (0, 0xff),
    (1, 0),
    (1, 0xfe),
    (0x80, 0x7f),
    (0xff, 0),
];

/// How many inputs each pattern makes.
const SEEDS: usize = 16;

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    for (number, compare) in (1..).zip(black_box(ALGORITHMS)) {
        let mut comparisons = 0;
        for (and, or) in PATTERNS {
            for seed in 0..if and == 0 { 1 } else { SEEDS } {
                let mut input = [0; 256];
                for (byte, noise) in input.iter_mut().zip(noise(seed, Field::Message)) {
                    *byte = noise & and | or;
                }
                comparisons = 0;
                compare(&input, &mut |routine, twin| {
                    comparisons += 1;
                    if routine != twin || twin.is_empty() {
                        exit(number);
                    }
                });
            }
        }
        mark(comparisons);
    }
    exit(0)
}
