//! Round keys and constants with a byte, `00` or `ff`, for each position.

use super::byte_moves::position;
use super::key_schedule::{MAX_ROUNDS, round_constants};
use crate::variant::Size;
use bitlane_simd::{Aligned, Block, Halves, Isa, Shuffle, enter, table, unroll};
use cipher::Array;
use core::convert::identity;

/// The halves that are stored of each slice. GIFT-64's two are equal.
const fn stored_halves<S: Size>() -> usize {
    S::CELLS / 16
}

/// Expands each bit of the round keys in `words` to a byte.
#[inline(always)]
pub fn spread<S: Size, I: Shuffle>(isa: I, words: &S::KeyWords, bytes: &mut S::KeyBytes) {
    let order = const { &Aligned(table!(for byte in 0..16 => position::<S>(0, byte) as u8 / 8)) };
    let bits = const {
        &table!(for half in 0..2 => {
            Array(table!(for byte in 0..16 => 1 << (position::<S>(half, byte) % 8)))
        })
    };
    let rounds = bytes.as_mut().chunks_exact_mut(2 * stored_halves::<S>());
    for (stored, key) in rounds.zip(words.as_ref()) {
        unroll!(for which in 0..2 {
            let spread = isa.shuffle_bytes(isa.repeat_word(key[which]), order);
            let mut halves = [Block::default(); 2];
            unroll!(for register in 0..(2 / I::BLOCKS) {
                let tested = isa.test_bits(spread, isa.load(&bits[register..]));
                isa.store(tested, &mut halves[register..]);
            });
            unroll!(for half in 0..(stored_halves::<S>()) {
                stored[which * stored_halves::<S>() + half] = Aligned(halves[half].0);
            });
        });
    }
}

/// Both halves of each round's constant, with `BITS` for each bit that is set.
#[inline(always)]
fn constants<S: Size, const BITS: u8>() -> &'static [[Aligned; 2]; MAX_ROUNDS] {
    const {
        let words = round_constants::<S>();
        &table!(for round in 0..MAX_ROUNDS => table!(for half in 0..2 => {
            table!(|byte| BITS * (words[round] >> position::<S>(half, byte) & 1) as u8)
        }))
    }
}

/// What `round` adds to its two keyed slices and to slice 3. The last is its constant, which fills
/// only `CONSTANT_BITS` of a byte.
#[inline(always)]
pub fn round_key<S: Size, H: Halves, const CONSTANT_BITS: u8>(
    isa: impl Isa,
    halves: H,
    keys: &S::KeyBytes,
    round: usize,
) -> [H::Whole; 3] {
    let count = stored_halves::<S>();
    let key = &keys.as_ref()[2 * count * round..][..2 * count];
    let constant = &constants::<S, CONSTANT_BITS>()[round];
    let load = identity(
        #[inline(always)]
        |first, second| enter!(isa, halves.load_halves([first, second])),
    );
    [
        load(&key[0], &key[count - 1]),
        load(&key[count], &key[2 * count - 1]),
        load(&constant[0], &constant[count - 1]),
    ]
}
