//! One block in two registers, for serial modes and the key schedule. With VAES or GFNI, wider
//! registers take a second block in the same time.
//!
//! A round waits for the one before, so only latency counts. Within a group the halves stay in the
//! form that the inversion takes, with their next subkey added. A round is then the inversion, one
//! layer of look-ups, and the shuffles of P.

mod wiring;

pub use wiring::Basis;

use super::sbox::{Inversion, Sbox, V, select};
use crate::definition::{GROUP_KEYS, GROUP_ROUNDS, LEFT, MAX_GROUPS, Rounds};
use bitlane_simd::target::{AES_ADDS_KEY_FIRST, IN_ORDER_CORES};
use bitlane_simd::{Aligned, Block, HAS_VECTORS, Isa, Shuffle, frame, unroll};
use bitlane_simd::{SELECT_ZERO as __, bytewise::Bytewise};
use cipher::InOutBuf;
use core::{convert::identity, marker::PhantomData};
use wiring::Wiring;

/// The values that a group XORs in, all made from its subkeys: one for each half as it enters the
/// mapped form, one in each of the four inner rounds, and one for each half as it leaves that form.
/// Decryption takes the same values in reverse.
const GROUP_ADDENDS: usize = 2 + (GROUP_ROUNDS - 2) + 2;

/// Each group's addends, and then the subkeys of its layer. A build without vectors has none.
pub type Keys = [[Aligned; GROUP_ADDENDS + 2]; if HAS_VECTORS { MAX_GROUPS } else { 0 }];

struct Constants<N>(PhantomData<N>);

impl<N: Inversion> Constants<N> {
    const BASIS: &Basis = &Basis::new(&N::DECOMPOSITIONS[LEFT]);
    const TO_MAPPED: &Wiring = &Wiring::new(&N::DECOMPOSITIONS[LEFT], true);
    const TO_PLAIN: &Wiring = &Wiring::new(&N::DECOMPOSITIONS[LEFT], false);
}

/// A half in its plain form.
#[inline(always)]
fn load_half<B: Bytewise>(isa: B, half: u64) -> B::V {
    load_pair(isa, [half; 2])
}

/// Two subkeys, in the places of a half's two copies.
#[inline(always)]
pub fn load_pair<B: Bytewise>(isa: B, [first, second]: [u64; 2]) -> B::V {
    isa.load_le(u128::from(second) << 64 | u128::from(first))
}

/// Derives [`Keys`] from the subkeys.
#[inline(always)]
pub fn prepare<S: Sbox>(sbox: S, pairs: &[[u64; 2]], keys: &mut Keys) {
    let (isa, basis) = (sbox.bytewise(), Constants::<S::Inversion>::BASIS);
    let constant = basis.map(
        sbox,
        load_half(isa, Constants::<S::Inversion>::TO_PLAIN.constant),
    );
    for (pairs, group) in pairs.chunks(GROUP_KEYS / 2).zip(keys) {
        // Subkey `i` is added to a half before round `i` reads it, and is removed two rounds later, by
        // the addend that brings in the next subkey for that half.
        let mut addends = [constant; GROUP_ADDENDS];
        (addends[0], addends[GROUP_ADDENDS - 1]) = (isa.zero(), isa.zero());
        unroll!(for pair in 0..(GROUP_ROUNDS / 2) {
            let mapped = basis.key(sbox, load_pair(isa, pairs[pair]));
            unroll!(for i in 0..2 {
                let key = isa.zip64(mapped, mapped)[i];
                addends[2 * pair + i] ^= key;
                addends[2 * pair + i + 2] ^= key;
            });
        });
        unroll!(for i in 0..GROUP_ADDENDS {
            group[i] = isa.to_aligned(addends[i]);
        });
        if let Some(layer) = pairs.get(GROUP_ROUNDS / 2) {
            unroll!(for i in 0..2 {
                group[GROUP_ADDENDS + i] = isa.to_aligned(load_half(isa, layer[i]));
            });
        }
    }
}

/// The F-function, with its subkey already added.
#[inline(always)]
pub fn f<S: Sbox>(sbox: S, half: u64) -> u64 {
    let (isa, wiring) = (sbox.bytewise(), Constants::<S::Inversion>::TO_PLAIN);
    let mapped = Constants::<S::Inversion>::BASIS.key(sbox, load_half(isa, half));
    isa.to_le(round(sbox, wiring, mapped, isa.zero())) as u64 ^ wiring.constant
}

/// `other ^ F(half)`, without [`Wiring::constant`]. `half` is in the mapped form, with its subkey.
#[inline(always)]
fn round<S: Sbox>(sbox: S, wiring: &Wiring, half: V<S>, other: V<S>) -> V<S> {
    frame!(sbox.isa(), {
        let isa = sbox.bytewise();
        let inverse = sbox.end_inverse(sbox.begin_inverse::<LEFT>(half, isa.zero()));
        let [by_0, by_1, by_2, by_7] = &wiring.rotated;
        let unrotated = sbox.map_inverse(by_0, inverse);
        let mut by_7_or_2 = sbox.map_inverse_by_halves([by_7, by_0], inverse);
        if wiring.mapped {
            let by_2 = sbox.map_inverse(by_2, inverse);
            by_7_or_2 = select(isa, &wiring.twos, by_2, isa.value_barrier(by_7_or_2));
        }
        let by_1 = sbox.map_inverse_by_halves([by_1, by_0], inverse);

        let early = isa.shuffle_bytes(unrotated, &wiring.orders[0])
            ^ isa.shuffle_bytes(by_7_or_2, &wiring.orders[2]);
        let sums = isa.gate_barrier(early) ^ isa.shuffle_bytes(by_1, &wiring.orders[1]);
        isa.gate_barrier(isa.value_barrier(other) ^ sums) ^ isa.straddle(sums, sums)
    })
}

// These move one word of each copy of a half to the other's place, and leave zeros behind.
const DOWN: Aligned = Aligned([4, 5, 6, 7, __, __, __, __, 4, 5, 6, 7, __, __, __, __]);
const UP: Aligned = Aligned([__, __, __, __, 0, 1, 2, 3, __, __, __, __, 0, 1, 2, 3]);

/// The high word of `half & key` rotated left by one bit, as two terms.
#[inline(always)]
fn and_then_rotate<B: Bytewise>(isa: B, half: B::V, key: B::V) -> [B::V; 2] {
    let masked = half & isa.value_barrier(key & load_half(isa, u64::MAX << 32));
    [isa.shift_words(masked, 1), isa.shift_words(masked, -31)]
}

/// FL. The new low word is computed in the places of both words, so that the high word, which depends
/// on it, need not wait for a shuffle.
#[inline(always)]
fn fl<B: Bytewise>(isa: B, half: B::V, key: B::V) -> B::V {
    let [most, wrapped] = and_then_rotate(isa, half, key);
    let new_low = isa.gate_barrier(isa.shuffle_bytes(half, &UP) ^ most) ^ wrapped;
    isa.gate_barrier(half ^ isa.shuffle_bytes(most ^ wrapped, &DOWN))
        ^ (new_low | isa.shuffle_bytes(key, &UP))
}

#[inline(always)]
fn fl_inverse<B: Bytewise>(isa: B, half: B::V, key: B::V) -> B::V {
    let half = half ^ isa.shuffle_bytes(half | key, &UP);
    let [most, wrapped] = and_then_rotate(isa, half, key);
    half ^ isa.shuffle_bytes(most ^ wrapped, &DOWN)
}

/// Encrypts or decrypts each block: two at a time on `wide`, if that takes no longer than one.
#[inline(always)]
pub fn transform<Narrow: Sbox, Wide: Sbox>(
    narrow: Narrow,
    wide: Wide,
    whitening: [&Aligned; 2],
    keys: &Keys,
    rounds: Rounds,
    mut blocks: InOutBuf<'_, '_, Block>,
) {
    if const { Wide::BLOCKS_AT_ONCE == 2 } {
        while blocks.len() >= 2 {
            let (isa, (mut pair, rest)) = (wide.bytewise(), blocks.split_at(2));
            // One wide load would stall on the caller's narrow stores.
            let input = isa.gather(
                #[inline(always)]
                |i| isa.narrow().load_block(&pair.get_in()[i]),
            );
            let output = frame!(wide.isa(), register(wide, whitening, keys, rounds, input));
            isa.store(output, pair.get_out());
            blocks = rest;
        }
    }
    for mut block in blocks {
        let isa = narrow.bytewise();
        let input = isa.load_block(block.get_in());
        let output = frame!(wide.isa(), register(narrow, whitening, keys, rounds, input));
        *block.get_out() = isa.to_block(output);
    }
}

/// Encrypts or decrypts the blocks of one register.
#[inline(always)]
fn register<S: Sbox>(
    sbox: S,
    [first_whitening, last_whitening]: [&Aligned; 2],
    keys: &Keys,
    rounds: Rounds,
    blocks: V<S>,
) -> V<S> {
    const FIRST_HALF: Aligned = Aligned([7, 6, 5, 4, 3, 2, 1, 0, 7, 6, 5, 4, 3, 2, 1, 0]);
    const SECOND_HALF: Aligned =
        Aligned([15, 14, 13, 12, 11, 10, 9, 8, 15, 14, 13, 12, 11, 10, 9, 8]);
    const AS_FIRST: Aligned = Aligned([7, 6, 5, 4, 3, 2, 1, 0, __, __, __, __, __, __, __, __]);
    const AS_SECOND: Aligned = Aligned([__, __, __, __, __, __, __, __, 7, 6, 5, 4, 3, 2, 1, 0]);

    let (isa, basis) = (sbox.bytewise(), Constants::<S::Inversion>::BASIS);
    let whitened = blocks ^ isa.splat(first_whitening);
    let mut left = isa.shuffle_bytes(whitened, &FIRST_HALF);
    let mut right = isa.shuffle_bytes(whitened, &SECOND_HALF);

    let group = |n| &keys[rounds.nth(n, rounds.groups) % MAX_GROUPS];
    let backwards = usize::from(rounds.decrypt);
    for n in 0..rounds.groups {
        if n > 0 {
            let layer = &group(n - 1 + backwards)[GROUP_ADDENDS..];
            left = fl(isa, left, isa.splat(&layer[backwards]));
            right = fl_inverse(isa, right, isa.splat(&layer[1 - backwards]));
        }
        let addend = |i| &group(n)[i ^ (backwards * (GROUP_ADDENDS - 1))];
        // `newer` is the half that the last round wrote, and that the next one reads.
        let mut newer = basis.map_and_add(sbox, left, isa.splat(addend(0)));
        let mut older = basis.map(sbox, right);
        let mut mapped_round = identity(
            #[inline(always)]
            |i| {
                let wiring = Constants::<S::Inversion>::TO_MAPPED;
                let other = older ^ isa.splat(addend(i));
                older = newer;
                if const { AES_ADDS_KEY_FIRST } {
                    // AESE takes the two terms of `newer` and overwrites one, so their sum is made first.
                    older = isa.value_barrier(older);
                }
                newer = round(sbox, wiring, newer, other);
            },
        );
        let last_input;
        if const { IN_ORDER_CORES } {
            // Such a core would wait for each table to load. They all stay in registers if the rounds
            // are not in a loop, and if the last has no wiring of its own.
            unroll!(for i in 0..GROUP_ROUNDS {
                mapped_round(1 + i);
            });
            (left, last_input) = (basis.unmap(sbox, newer), older);
        } else {
            // LLVM unrolls this once it has optimised the round, which builds faster than `unroll!`.
            for i in 1..GROUP_ROUNDS {
                mapped_round(i);
            }
            let other = basis.unmap(sbox, older ^ isa.splat(addend(GROUP_ROUNDS)));
            left = round(sbox, Constants::<S::Inversion>::TO_PLAIN, newer, other);
            last_input = newer;
        }
        right = basis.unmap(sbox, last_input ^ isa.splat(addend(GROUP_ROUNDS + 1)));
    }

    let first = isa.value_barrier(isa.shuffle_bytes(right, &AS_FIRST) ^ isa.splat(last_whitening));
    first ^ isa.shuffle_bytes(left, &AS_SECOND)
}
