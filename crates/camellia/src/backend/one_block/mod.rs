//! One block in two registers, for serial modes and the key schedule. VAES has room for a second.
//!
//! A round waits for the one before, so only latency counts. Within a group the halves stay in the
//! form that the inversion takes, with their next subkey added. A round is then the inversion, one
//! layer of look-ups, and the shuffles of P.

mod wiring;

pub use wiring::Basis;

use super::sbox::{Sbox, V, select};
use crate::definition::{Course, GROUP_KEYS, GROUP_ROUNDS, MAX_GROUPS};
use crate::key::Keys as AllKeys;
use crate::network::LEFT;
use bitlane_simd::{Aligned, Block, Direction, Isa, Shuffle, frame, unroll};
use bitlane_simd::{SELECT_ZERO as __, bytewise::Bytewise};
use cipher::InOut;
use core::marker::PhantomData;
use wiring::Wiring;

/// What a group adds: to each half as it is mapped, in each inner round, and to each as it is
/// unmapped. Read backwards, that serves decryption.
const GROUP_ADDENDS: usize = 2 + (GROUP_ROUNDS - 2) + 2;

/// Each group's addends, and then the subkeys of its layer.
pub type Keys = [[Aligned; GROUP_ADDENDS + 2]; MAX_GROUPS];

struct Constants<S>(PhantomData<S>);

impl<S: Sbox> Constants<S> {
    const BASIS: &Basis = &Basis::new(&S::SURROUND[LEFT]);
    const TO_MAPPED: &Wiring = &Wiring::new(&S::SURROUND[LEFT], true);
    const TO_PLAIN: &Wiring = &Wiring::new(&S::SURROUND[LEFT], false);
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

#[inline(always)]
pub fn prepare<S: Sbox>(sbox: S, pairs: &[[u64; 2]], keys: &mut Keys) {
    let (isa, basis) = (sbox.bytewise(), Constants::<S>::BASIS);
    let constant = basis.map(sbox, load_half(isa, Constants::<S>::TO_PLAIN.constant));
    for (pairs, group) in pairs.chunks(GROUP_KEYS / 2).zip(keys) {
        // A half gains its subkey before a round, and loses it when it gains the next.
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
    let (isa, wiring) = (sbox.bytewise(), Constants::<S>::TO_PLAIN);
    let mapped = Constants::<S>::BASIS.key(sbox, load_half(isa, half));
    isa.to_le(round(sbox, wiring, mapped, isa.zero())) as u64 ^ wiring.constant
}

/// `other` plus F of a half that is ready for the inversion, but for [`Wiring::constant`].
#[inline(always)]
fn round<S: Sbox>(sbox: S, wiring: &Wiring, half: V<S>, other: V<S>) -> V<S> {
    frame!(sbox.isa(), {
        let isa = sbox.bytewise();
        let inverse = sbox.end_inverse(sbox.begin_inverse::<LEFT>(half, isa.zero()));
        let [by_none, by_one, by_two, by_seven] = &wiring.turned;
        let unturned = sbox.map_inverse(by_none, inverse);
        let mut rare = sbox.map_inverse_by_halves([by_seven, by_none], inverse);
        if wiring.mapped {
            let by_two = sbox.map_inverse(by_two, inverse);
            rare = select(isa, &wiring.twos, by_two, isa.value_barrier(rare));
        }
        let by_one = sbox.map_inverse_by_halves([by_one, by_none], inverse);

        let early = isa.shuffle_bytes(unturned, &wiring.orders[0])
            ^ isa.shuffle_bytes(rare, &wiring.orders[2]);
        let sums = isa.gate_barrier(early) ^ isa.shuffle_bytes(by_one, &wiring.orders[1]);
        isa.gate_barrier(isa.value_barrier(other) ^ sums) ^ isa.straddle(sums, sums)
    })
}

// These move one word of each copy of a half to the other's place, and leave zeros behind.
const DOWN: Aligned = Aligned([4, 5, 6, 7, __, __, __, __, 4, 5, 6, 7, __, __, __, __]);
const UP: Aligned = Aligned([__, __, __, __, 0, 1, 2, 3, __, __, __, __, 0, 1, 2, 3]);

/// The high word of `half & key` turned left by one bit, as two terms.
#[inline(always)]
fn and_and_turn<B: Bytewise>(isa: B, half: B::V, key: B::V) -> [B::V; 2] {
    let masked = half & isa.value_barrier(key & load_half(isa, u64::MAX << 32));
    [isa.shift_words(masked, 1), isa.shift_words(masked, -31)]
}

/// The new low word is made twice, so that the high word need not wait for it to move.
#[inline(always)]
fn fl<B: Bytewise>(isa: B, half: B::V, key: B::V) -> B::V {
    let [most, wrapped] = and_and_turn(isa, half, key);
    let new_low = isa.gate_barrier(isa.shuffle_bytes(half, &UP) ^ most) ^ wrapped;
    isa.gate_barrier(half ^ isa.shuffle_bytes(most ^ wrapped, &DOWN))
        ^ (new_low | isa.shuffle_bytes(key, &UP))
}

#[inline(always)]
fn fl_inverse<B: Bytewise>(isa: B, half: B::V, key: B::V) -> B::V {
    let half = half ^ isa.shuffle_bytes(half | key, &UP);
    let [most, wrapped] = and_and_turn(isa, half, key);
    half ^ isa.shuffle_bytes(most ^ wrapped, &DOWN)
}

#[inline(always)]
pub fn one<S: Sbox, D: Direction>(
    sbox: S,
    keys: &AllKeys,
    groups: usize,
    mut block: InOut<'_, '_, Block>,
) {
    let isa = sbox.bytewise();
    let output = transform::<S, D>(sbox, keys, groups, isa.load_block(block.get_in()));
    *block.get_out() = isa.to_block(output);
}

#[inline(always)]
pub fn two<S: Sbox, D: Direction>(sbox: S, keys: &AllKeys, groups: usize, blocks: &mut [Block; 2]) {
    let isa = sbox.bytewise();
    // One wide load would stall on the caller's narrow stores.
    let input = isa.gather(
        #[inline(always)]
        |i| isa.narrow().load_block(&blocks[i]),
    );
    isa.store(transform::<S, D>(sbox, keys, groups, input), blocks);
}

#[inline(always)]
fn transform<S: Sbox, D: Direction>(sbox: S, keys: &AllKeys, groups: usize, blocks: V<S>) -> V<S> {
    const FIRST_HALF: Aligned = Aligned([7, 6, 5, 4, 3, 2, 1, 0, 7, 6, 5, 4, 3, 2, 1, 0]);
    const SECOND_HALF: Aligned =
        Aligned([15, 14, 13, 12, 11, 10, 9, 8, 15, 14, 13, 12, 11, 10, 9, 8]);
    const AS_FIRST: Aligned = Aligned([7, 6, 5, 4, 3, 2, 1, 0, __, __, __, __, __, __, __, __]);
    const AS_SECOND: Aligned = Aligned([__, __, __, __, __, __, __, __, 7, 6, 5, 4, 3, 2, 1, 0]);

    let (isa, basis) = (sbox.bytewise(), Constants::<S>::BASIS);
    let decrypt = D::DECRYPT;
    let course = Course { decrypt, groups };
    let [first_whitening, last_whitening] = keys.whitening(course);
    let whitened = blocks ^ isa.splat(first_whitening);
    let (mut left, mut right) = (
        isa.shuffle_bytes(whitened, &FIRST_HALF),
        isa.shuffle_bytes(whitened, &SECOND_HALF),
    );

    let group = |n| &keys.one_block.as_flattened()[course.nth(n, groups) % MAX_GROUPS];
    let backwards = usize::from(course.decrypt);
    for n in 0..course.groups {
        if n > 0 {
            let layer = &group(n - 1 + backwards)[GROUP_ADDENDS..];
            left = fl(isa, left, isa.splat(&layer[backwards]));
            right = fl_inverse(isa, right, isa.splat(&layer[1 - backwards]));
        }
        let addend = |i| &group(n)[i ^ (backwards * (GROUP_ADDENDS - 1))];
        let mut newer = basis.map_and_add(sbox, left, isa.splat(addend(0)));
        let mut older = basis.map(sbox, right);
        unroll!(for i in 0..(GROUP_ROUNDS - 1) {
            let other = older ^ isa.splat(addend(1 + i));
            (older, newer) = (newer, round(sbox, Constants::<S>::TO_MAPPED, newer, other));
        });
        let other = basis.unmap(sbox, older ^ isa.splat(addend(GROUP_ROUNDS)));
        left = round(sbox, Constants::<S>::TO_PLAIN, newer, other);
        right = basis.unmap(sbox, newer ^ isa.splat(addend(GROUP_ROUNDS + 1)));
    }

    let first = isa.value_barrier(isa.shuffle_bytes(right, &AS_FIRST) ^ isa.splat(last_whitening));
    first ^ isa.shuffle_bytes(left, &AS_SECOND)
}
