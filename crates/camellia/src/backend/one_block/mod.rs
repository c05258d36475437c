//! One block in two registers, for serial modes and the key schedule.
//!
//! A round waits for the one before, so only latency counts. Within a group the halves stay in the
//! form that the inversion takes, with their next subkey added. A round is then the inversion, one
//! layer of look-ups, and the shuffles of P.

mod wiring;

pub use wiring::Basis;

use super::sbox::{Sbox, V};
use crate::definition::{Course, GROUP_KEYS, GROUP_ROUNDS, MAX_GROUPS};
use crate::key::Keys as AllKeys;
use crate::key_schedule::Subkeys;
use crate::network::LEFT;
use bitlane_simd::bytewise::{Bytewise, NOTHING as __};
use bitlane_simd::{Aligned, Block, Isa, Shuffle, frame, unroll};
use cipher::InOut;
use core::marker::PhantomData;
use wiring::Wiring;

/// What a group adds: to each half as it is mapped, in each inner round, and to each as it is
/// unmapped. Read backwards, that serves decryption.
const GROUP_ADDENDS: usize = 2 + (GROUP_ROUNDS - 2) + 2;

/// Each group's addends, and then the subkeys of its layer with their words exchanged.
pub type Keys = [[Aligned; GROUP_ADDENDS + 2]; MAX_GROUPS];

struct Constants<S>(PhantomData<S>);

impl<S: Sbox> Constants<S> {
    const BASIS: &Basis = &Basis::new(&S::SURROUND[LEFT]);
    const TO_MAPPED: &Wiring = &Wiring::new(&S::SURROUND[LEFT], true);
    const TO_PLAIN: &Wiring = &Wiring::new(&S::SURROUND[LEFT], false);
}

/// A half in its plain form.
#[inline(always)]
pub fn load_half<B: Bytewise>(isa: B, half: u64) -> B::V {
    isa.load_le(u128::from(half) << 64 | u128::from(half))
}

#[inline(always)]
pub fn prepare<S: Sbox>(sbox: S, plain: &Subkeys, keys: &mut Keys) {
    let (isa, basis) = (sbox.bytewise(), Constants::<S>::BASIS);
    let constant = basis.map(isa, load_half(isa, Constants::<S>::TO_PLAIN.constant));
    for (plain, group) in plain.chunks(GROUP_KEYS).zip(keys) {
        // A half gains its subkey before a round, and loses it when it gains the next.
        let mut addends = [constant; GROUP_ADDENDS];
        (addends[0], addends[GROUP_ADDENDS - 1]) = (isa.zero(), isa.zero());
        for (round, &subkey) in plain[..GROUP_ROUNDS].iter().enumerate() {
            let key = basis.key(isa, load_half(isa, subkey));
            addends[round] ^= key;
            addends[round + 2] ^= key;
        }
        for (slot, addend) in group.iter_mut().zip(addends) {
            *slot = isa.to_aligned(addend);
        }
        for (slot, subkey) in group[GROUP_ADDENDS..]
            .iter_mut()
            .zip(&plain[GROUP_ROUNDS..])
        {
            *slot = isa.to_aligned(load_half(isa, subkey.rotate_left(32)));
        }
    }
}

/// The F-function, with its subkey already added.
#[inline(always)]
pub fn f<S: Sbox>(sbox: S, half: u64) -> u64 {
    let (isa, wiring) = (sbox.bytewise(), Constants::<S>::TO_PLAIN);
    let mapped = Constants::<S>::BASIS.key(isa, load_half(isa, half));
    isa.to_le(round(sbox, wiring, mapped, isa.zero())) as u64 ^ wiring.constant
}

/// `other` plus F of a half that is ready for the inversion, but for [`Wiring::constant`].
#[inline(always)]
fn round<S: Sbox>(sbox: S, wiring: &Wiring, half: V<S>, other: V<S>) -> V<S> {
    frame!(sbox.isa(), {
        let isa = sbox.bytewise();
        let inverse = sbox.invert::<LEFT>(half, isa.zero());
        let unturned = wiring.unturned.at(isa, inverse);
        let second_copy = unturned & isa.splat(&wiring.second_copy);
        let mut rare = wiring.by_seven.at(isa, inverse) ^ second_copy;
        if let Some(by_two) = &wiring.by_two {
            rare ^= by_two.at(isa, inverse);
        }
        let by_one = wiring.by_one.at(isa, inverse) ^ second_copy;

        let early = isa.pick(unturned, &wiring.orders[0]) ^ isa.pick(rare, &wiring.orders[2]);
        let sums = isa.opaque(early) ^ isa.pick(by_one, &wiring.orders[1]);
        isa.opaque(isa.opaque(other) ^ sums) ^ isa.straddle(sums, sums)
    })
}

/// FL or its inverse, on a plain half.
#[inline(always)]
fn fl<B: Bytewise>(isa: B, mut half: B::V, key: &Aligned, inverse: bool) -> B::V {
    const DOWN: Aligned = Aligned([4, 5, 6, 7, __, __, __, __, 4, 5, 6, 7, __, __, __, __]);
    const UP: Aligned = Aligned([__, __, __, __, 0, 1, 2, 3, __, __, __, __, 0, 1, 2, 3]);
    let key = isa.splat(key);
    unroll!(for step in 0..2 {
        if (step == 1) == inverse {
            let masked = isa.pick(half, &DOWN) & key;
            half = half ^ isa.shift_words(masked, 1) ^ isa.shift_words(masked, -31);
        } else {
            half ^= isa.pick(half, &UP) | key & load_half(isa, u64::MAX << 32);
        }
    });
    half
}

#[inline(always)]
pub fn transform<S: Sbox>(
    sbox: S,
    keys: &AllKeys,
    course: Course,
    mut block: InOut<'_, '_, Block>,
) {
    const FIRST_HALF: Aligned = Aligned([7, 6, 5, 4, 3, 2, 1, 0, 7, 6, 5, 4, 3, 2, 1, 0]);
    const SECOND_HALF: Aligned =
        Aligned([15, 14, 13, 12, 11, 10, 9, 8, 15, 14, 13, 12, 11, 10, 9, 8]);
    const AS_FIRST: Aligned = Aligned([7, 6, 5, 4, 3, 2, 1, 0, __, __, __, __, __, __, __, __]);
    const AS_SECOND: Aligned = Aligned([__, __, __, __, __, __, __, __, 7, 6, 5, 4, 3, 2, 1, 0]);

    let (isa, basis) = (sbox.bytewise(), Constants::<S>::BASIS);
    let [first_whitening, last_whitening] = keys.whitening(course);
    let whitened = isa.load_block(block.get_in()) ^ isa.splat(first_whitening);
    let (mut left, mut right) = (
        isa.pick(whitened, &FIRST_HALF),
        isa.pick(whitened, &SECOND_HALF),
    );

    let addends = keys.one_block.as_flattened().as_flattened();
    let count = course.groups * (GROUP_ADDENDS + 2) - 2;
    for start in (0..count).step_by(GROUP_ADDENDS + 2) {
        if start > 0 {
            left = fl(isa, left, &addends[course.nth(start - 2, count)], false);
            right = fl(isa, right, &addends[course.nth(start - 1, count)], true);
        }
        let mut addend = [isa.zero(); GROUP_ADDENDS];
        unroll!(for i in 0..GROUP_ADDENDS {
            addend[i] = isa.splat(&addends[course.nth(start + i, count)]);
        });
        let mut newer = basis.map(isa, left) ^ addend[0];
        let mut older = basis.map(isa, right);
        unroll!(for i in 0..(GROUP_ROUNDS - 1) {
            let other = older ^ addend[1 + i];
            (older, newer) = (newer, round(sbox, Constants::<S>::TO_MAPPED, newer, other));
        });
        let other = basis.unmap(isa, older ^ addend[GROUP_ROUNDS]);
        left = round(sbox, Constants::<S>::TO_PLAIN, newer, other);
        right = basis.unmap(isa, newer ^ addend[GROUP_ROUNDS + 1]);
    }

    let first = isa.opaque(isa.pick(right, &AS_FIRST) ^ isa.splat(last_whitening));
    *block.get_out() = isa.to_block(first ^ isa.pick(left, &AS_SECOND));
}
