//! Batches in integers: each bit of the state has a word, with a bit for every block.

use super::circuit::{self, CONSTANT_AFTER, CONSTANT_BEFORE};
use super::network::{self, Counters, Slicing};
use crate::definition::{LEFT, ROTATION_AFTER, ROTATION_BEFORE, Rounds};
use crate::key_schedule::Subkeys;
use bitlane_simd::{Block, Isa, Portable, planes, unroll};
use cipher::InOutBuf;
use core::ops::{BitAnd, BitOr, BitXor};

bitlane_simd::by_word_bits! {
    64 => type Word = u64;
    32 => type Word = u32;
}

const WORD_BYTES: usize = size_of::<Word>();

/// The blocks in a batch.
pub const WIDTH: usize = Word::BITS as usize;

/// One byte of every block, least significant bit first.
#[derive(Clone, Copy)]
struct Planes([Word; 8]);

macro_rules! operator {
    ($($trait:ident::$method:ident),+) => {$(
        impl $trait for Planes {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for bit in 0..8 {
                    self.0[bit] = self.0[bit].$method(other.0[bit]);
                }
                self
            }
        }
    )+};
}
operator!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Planes {
    /// `byte` for every block.
    #[inline(always)]
    fn repeat(byte: u8) -> Self {
        // Hidden, so that LLVM cannot see that each word is all ones or zero, and branch on that.
        let lowest_bit = core::hint::black_box(1);
        let mut planes = [0; 8];
        unroll!(for bit in 0..8 {
            planes[bit] = Word::from(byte >> bit & lowest_bit).wrapping_neg();
        });
        Self(planes)
    }
}

#[derive(Clone, Copy)]
struct Bitsliced<'a>(&'a Subkeys);

impl Slicing for Bitsliced<'_> {
    type Byte = Planes;

    #[inline(always)]
    fn features(self) -> impl Isa {
        Portable
    }

    #[inline(always)]
    fn substitute<const SIDE: usize>(self, half: &[Planes; 8], key: usize) -> [Planes; 8] {
        substitute(half, self.0.inner[key])
    }

    #[inline(always)]
    fn layer_key(self, key: usize, position: usize) -> Planes {
        Planes::repeat(self.0.inner[key].to_be_bytes()[position])
    }

    #[inline(always)]
    fn shift_in(self, Planes([a, b, c, d, e, f, g, _]): Planes, next: Planes) -> Planes {
        Planes([next.0[7], a, b, c, d, e, f, g])
    }

    #[inline(always)]
    fn round<const SIDE: usize>(self, from: &[Planes; 8], to: &mut [Planes; 8], key: usize) {
        self.either_round(from, to, key);
    }

    #[inline(never)]
    fn fl(self, half: &mut [Planes; 8], key: usize, inverse: bool) {
        network::fl(self, half, key, inverse);
    }
}

impl Bitsliced<'_> {
    /// The circuit is the same for both halves, so one copy of the round serves both.
    #[inline(never)]
    fn either_round(self, from: &[Planes; 8], to: &mut [Planes; 8], key: usize) {
        network::round::<Self, LEFT>(self, from, to, key);
    }
}

/// The S-function. Rotating a byte only renumbers its planes, so one copy of the circuit serves all
/// four S-boxes.
#[inline(never)]
fn substitute(half: &[Planes; 8], key: u64) -> [Planes; 8] {
    let mut output = [Planes([0; 8]); 8];
    for (position, key) in key.to_be_bytes().into_iter().enumerate() {
        let (before, after) = (ROTATION_BEFORE[position], ROTATION_AFTER[position]);
        let Planes(mut input) = Planes::repeat(key.rotate_left(before) ^ CONSTANT_BEFORE);
        unroll!(for bit in 0..8 {
            input[bit] ^= half[position].0[(8 + bit - before as usize) % 8];
        });
        let substituted = circuit::substitute(input);
        unroll!(for bit in 0..8 {
            let constant = Word::from(CONSTANT_AFTER >> bit & 1).wrapping_neg();
            output[position].0[(bit + after as usize) % 8] = substituted[bit] ^ constant;
        });
    }
    output
}

/// Where the `n`th word of block `i` lies before [`transpose`] turns the words into planes.
#[inline(always)]
fn place(bytes: &mut [Planes], i: usize, n: usize) -> &mut Word {
    &mut bytes[n * WORD_BYTES + i / 8].0[i % 8]
}

/// Between words of blocks and planes: a transposition of bytes, and one of bits. They act on
/// different indices of a bit, so this is its own inverse.
#[inline(never)]
fn transpose(bytes: &mut [Planes]) {
    const LOW_HALVES: [u64; 3] = [0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, 0xffff_ffff];
    for (step, &mask) in LOW_HALVES[..WORD_BYTES.ilog2() as usize].iter().enumerate() {
        let (distance, bits, mask) = (1 << step, 8 << step, mask as Word);
        for group in bytes.chunks_mut(2 * distance) {
            let (first, second) = group.split_at_mut(distance);
            for (Planes(a), Planes(b)) in first.iter_mut().zip(second) {
                for (a, b) in a.iter_mut().zip(b) {
                    (*a, *b) = planes::swap_move(*a, *b, bits, mask);
                }
            }
        }
    }
    for Planes(words) in bytes {
        *words = planes::transpose(*words, |byte| Word::MAX / 255 * Word::from(byte));
    }
}

/// Transforms the blocks; or, given counters, XORs them with the keystream.
#[inline(never)]
pub fn transform(
    keys: &Subkeys,
    rounds: Rounds,
    counters: Option<&Counters>,
    mut blocks: InOutBuf<'_, '_, Block>,
) {
    for start in (0..blocks.len()).step_by(WIDTH) {
        let len = blocks.len().min(WIDTH);
        let (batch, rest) = blocks.split_at(len);
        let counters = counters.map(|counters| Counters {
            first: counters.first.plus(start),
            last: counters.last.filter(|_| rest.is_empty()),
        });
        transform_batch(keys, rounds, counters, batch);
        blocks = rest;
    }
}

fn transform_batch(
    keys: &Subkeys,
    rounds: Rounds,
    counters: Option<Counters>,
    blocks: InOutBuf<'_, '_, Block>,
) {
    const HALF_WORDS: usize = 8 / WORD_BYTES;
    let [first_whitening, last_whitening] = keys.whitening(rounds);
    // A ciphertext begins with the right half.
    let first = HALF_WORDS * rounds.nth(0, 2);
    let mut batch = [[[Planes([0; 8]); 8]; 2]];

    let bytes = batch[0].as_flattened_mut();
    for (i, block) in blocks.get_in().iter().enumerate() {
        let block = match counters {
            Some(Counters {
                last: Some(last), ..
            }) if i + 1 == blocks.len() => last,
            Some(Counters { first, .. }) => first.plus(i).block(),
            None => *block,
        };
        let whitened = u128::from_ne_bytes(block.0) ^ u128::from_ne_bytes(first_whitening.0);
        for (n, word) in whitened.to_ne_bytes().as_chunks().0.iter().enumerate() {
            *place(bytes, i, n ^ first) = Word::from_le_bytes(*word);
        }
    }
    transpose(bytes);

    network::run(Bitsliced(keys), rounds, &mut batch);

    let bytes = batch[0].as_flattened_mut();
    transpose(bytes);
    for (i, mut block) in blocks.into_iter().enumerate() {
        let mut output = Block::from(last_whitening.0);
        for (n, word) in output.as_chunks_mut().0.iter_mut().enumerate() {
            let unwhitened = *place(bytes, i, n ^ first ^ HALF_WORDS);
            *word = (Word::from_le_bytes(*word) ^ unwhitened).to_le_bytes();
        }
        match counters {
            Some(_) => block.xor_in2out(&output),
            None => *block.get_out() = output,
        }
    }
}
