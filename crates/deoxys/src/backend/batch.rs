//! Deoxys-BC with AES instructions, on `N` registers of consecutive blocks.
//!
//! A batch starts at a multiple of its size, so its tweaks differ only in their last bits. In
//! Gray-code order each register's subtweakey is then the one before XOR a constant: a round costs
//! one AES instruction and one XOR per register.

use super::counter_images::images;
use crate::pass::Pass;
use bitlane_simd::{Aes, Direction, Encrypt, unroll};

/// Runs `pass` from block `first` on, and adds to its `sum`.
///
/// `first_key(round)` is the first register's subtweakey, in the form that `images` describes.
#[inline(always)]
pub fn run<A: Aes, P: Pass, const KEYS: usize, const N: usize>(
    isa: A,
    pass: &mut P,
    first: usize,
    sum: &mut A::V,
    first_key: impl Fn(usize) -> A::V,
) {
    let decrypt = P::Direction::DECRYPT;
    let (first_round, last_round) = if decrypt {
        (KEYS - 1, 0)
    } else {
        (0, KEYS - 1)
    };

    let mut blocks = pass.input::<A, N>(isa, first);
    let mut states = [isa.begin::<P::Direction>(isa.zero(), isa.zero()); N];
    for_each_key::<A, P::Direction, N>(
        isa,
        first_round,
        first_key(first_round),
        #[inline(always)]
        |i, key| {
            // Unlike that of AES, the last round has a MixColumns to undo.
            let block = if decrypt {
                isa.inv_mix_columns(blocks[i])
            } else {
                blocks[i]
            };
            states[i] = isa.begin::<P::Direction>(block, key);
        },
    );

    for step in 1..KEYS - 1 {
        let round = if decrypt { KEYS - 1 - step } else { step };
        for_each_key::<A, P::Direction, N>(
            isa,
            round,
            first_key(round),
            #[inline(always)]
            |i, key| states[i] = isa.round::<P::Direction>(states[i], key),
        );
    }

    if P::ONLY_SUMS && N == 8 {
        // The last subtweakeys cancel in the sum, which can then take their place. The chain that
        // this makes would be too slow for a short message.
        unroll!(for i in 0..N {
            *sum = isa.end(isa.round::<Encrypt>(states[i], *sum));
        });
        return;
    }
    for_each_key::<A, P::Direction, N>(
        isa,
        last_round,
        first_key(last_round),
        #[inline(always)]
        |i, key| {
            blocks[i] = if decrypt {
                isa.last_round::<P::Direction>(states[i], key)
            } else {
                isa.end(isa.round::<P::Direction>(states[i], key))
            };
        },
    );
    *sum ^= pass.output(isa, first, blocks);
}

/// Calls `f` with the index and the subtweakey of each register, given the first register's `key`.
#[inline(always)]
fn for_each_key<A: Aes, D: Direction, const N: usize>(
    isa: A,
    round: usize,
    mut key: A::V,
    mut f: impl FnMut(usize, A::V),
) {
    let register_bits = &images::<D>(round).bits[A::BLOCKS / 2..];
    unroll!(for step in 0..N {
        if step > 0 {
            // Left alone, LLVM would merge the constants, and load seven where three suffice.
            key = isa.opaque(key ^ isa.splat(&register_bits[step.trailing_zeros() as usize]));
        }
        f(step ^ (step >> 1), key);
    });
}
