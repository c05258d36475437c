//! Batches in vectors: a register holds one byte of 16, 32 or 64 blocks.
//!
//! An AES instruction's ShiftRows here reorders the *blocks*. So the right half is kept in that
//! order, and the inverse instruction brings it back to the left half's.

mod slices;

use super::one_block::{self, Basis};
use super::sbox::{Map, Sbox, V, turn};
use crate::definition::{Course, GROUP_KEYS, GROUP_ROUNDS, MAX_SUBKEYS, TURN_AFTER, TURN_BEFORE};
use crate::engine::Counter;
use crate::key::Keys as AllKeys;
use crate::network::{self, LEFT, RIGHT, Slicing};
use bitlane_simd::bytewise::Bytewise;
use bitlane_simd::{
    Aligned, Block, Isa, Shuffle, frame, outline, pointer_barrier, unroll, unroll_long,
};
use bitlane_support::inversion::nibbles::Tables;
use cipher::{Array, InOutBuf};
use slices::{count, slice, unslice};

/// The batches that go through the rounds together. Arm has the registers to hold all of one.
pub const SIDE_BY_SIDE: usize = if cfg!(target_arch = "aarch64") { 1 } else { 2 };

/// Each byte of each subkey four times over, which makes a broadcast a plain load. Those of the
/// rounds have been through the map before the inversion.
pub type Keys = [[Aligned; 2]; MAX_SUBKEYS];

#[inline(always)]
pub fn prepare<S: Sbox>(sbox: S, pairs: &[[u64; 2]], keys: &mut Keys) {
    // A subkey's last byte is its first position.
    const FOURFOLD: [[Aligned; 2]; 2] = [
        [fourfold([7, 6, 5, 4]), fourfold([3, 2, 1, 0])],
        [fourfold([15, 14, 13, 12]), fourfold([11, 10, 9, 8])],
    ];
    let isa = sbox.bytewise();
    let bases = const {
        &[
            Basis::new(&S::SURROUND[LEFT]),
            Basis::new(&S::SURROUND[RIGHT]),
        ]
    };
    for (n, (&pair, keys)) in pairs.iter().zip(keys.as_chunks_mut::<2>().0).enumerate() {
        let plain = one_block::load_pair(isa, pair);
        unroll!(for side in 0..2 {
            let is_round = 2 * n % GROUP_KEYS < GROUP_ROUNDS;
            let key = if is_round {
                bases[side].key(sbox, plain)
            } else {
                plain
            };
            unroll!(for i in 0..2 {
                keys[side][i] = isa.to_aligned(isa.shuffle_bytes(key, &FOURFOLD[side][i]));
            });
        });
    }
}

const fn fourfold([a, b, c, d]: [u8; 4]) -> Aligned {
    Aligned([a, a, a, a, b, b, b, b, c, c, c, c, d, d, d, d])
}

#[inline(always)]
fn key_byte<B: Bytewise>(isa: B, subkey: &[Aligned; 2], position: usize) -> B::V {
    isa.repeat_word(u32::from_ne_bytes(
        subkey[position / 4].0.as_chunks().0[position % 4],
    ))
}

#[derive(Clone, Copy)]
struct Bytesliced<'a, S> {
    sbox: S,
    keys: &'a Keys,
}

/// The maps before and after the inversion, at each position.
const fn maps<S: Sbox>(side: usize) -> [[Map; 2]; 8] {
    let mut maps = [[Map::new(Tables::IDENTITY); 2]; 8];
    let mut position = 0;
    while position < 8 {
        maps[position] = [
            Map::new(turn(TURN_BEFORE[position]).then(&S::SURROUND[side].before)),
            Map::new(S::SURROUND[side].after.then(&turn(TURN_AFTER[position]))),
        ];
        position += 1;
    }
    maps
}

impl<S: Sbox> Slicing for Bytesliced<'_, S> {
    type Byte = V<S>;

    #[inline(always)]
    fn features(self) -> impl Isa {
        self.sbox.isa()
    }

    #[inline(always)]
    fn substitute<const SIDE: usize>(self, half: &[V<S>; 8], key: usize) -> [V<S>; 8] {
        // Stage by stage, since a core looks too short a way ahead to overlap whole S-boxes.
        let (isa, mut bytes) = (self.sbox.bytewise(), *half);
        let maps = const { &maps::<S>(SIDE) };
        let (subkey, mut late_keys) = (pointer_barrier(&self.keys[key]), [isa.zero(); 8]);
        unroll!(for position in 0..8 {
            let [before, _] = &maps[position];
            let mut mapped = self.sbox.map(before, half[position]);
            let key = key_byte(isa, subkey, position);
            if cfg!(target_arch = "aarch64") {
                late_keys[position] = key;
            } else {
                mapped ^= key;
            }
            bytes[position] = isa.value_barrier(mapped);
        });
        unroll!(for position in 0..8 {
            let begun = self
                .sbox
                .begin_inverse::<SIDE>(bytes[position], late_keys[position]);
            bytes[position] = isa.value_barrier(begun);
        });
        unroll!(for position in 0..8 {
            let [_, after] = &maps[position];
            let constant = S::SURROUND[SIDE].constant.rotate_left(TURN_AFTER[position]);
            let inverse = self.sbox.end_inverse(bytes[position]);
            bytes[position] =
                isa.value_barrier(self.sbox.map_inverse(after, inverse) ^ isa.repeat(constant));
        });
        bytes
    }

    #[inline(always)]
    fn layer_key(self, key: usize, position: usize) -> V<S> {
        key_byte(self.sbox.bytewise(), &self.keys[key], position)
    }

    #[inline(always)]
    fn shift_in(self, byte: V<S>, next: V<S>) -> V<S> {
        let isa = self.sbox.bytewise();
        isa.add_bytes(byte, byte) | ((next >> 7) & isa.repeat(1))
    }
}

/// See [`Engine::batches`](crate::engine::Engine::batches).
#[inline(always)]
pub fn transform<S: Sbox>(
    sbox: S,
    keys: &AllKeys,
    course: Course,
    counter: Option<&Counter>,
    mut blocks: InOutBuf<'_, '_, Block>,
) {
    let width = 16 * S::Bytewise::BLOCKS;
    if blocks.len().is_multiple_of(width) {
        return whole_batches(sbox, keys, course, counter, blocks);
    }
    // The last whole batch stays beside the padded one.
    let body_len = blocks.len().div_ceil(width).saturating_sub(SIDE_BY_SIDE) * width;
    let (body, mut tail) = blocks.reborrow().split_at(body_len);
    if !body.is_empty() {
        whole_batches(sbox, keys, course, counter, body);
    }
    let counter = counter.map(|counter| counter.plus(body_len));
    let mut room =
        <[[Array<Block, <S::Bytewise as Isa>::EightRegisters>; 2]; SIDE_BY_SIDE]>::default();
    let buffer = Array::slice_as_flattened_mut(room.as_flattened_mut());
    let (len, padded) = (tail.len(), tail.len().next_multiple_of(width));
    buffer[..len].copy_from_slice(tail.get_in());
    whole_batches(
        sbox,
        keys,
        course,
        counter.as_ref(),
        (&mut buffer[..padded]).into(),
    );
    tail.get_out().copy_from_slice(&buffer[..len]);
}

#[inline(always)]
fn whole_batches<S: Sbox>(
    sbox: S,
    keys: &AllKeys,
    course: Course,
    counter: Option<&Counter>,
    mut blocks: InOutBuf<'_, '_, Block>,
) {
    outline!(sbox.isa(), {
        let (isa, width) = (sbox.bytewise(), 16 * S::Bytewise::BLOCKS);
        let [first_whitening, last_whitening] = keys.whitening(course);
        // A ciphertext begins with the right half.
        let first = course.nth(0, 2);
        let mut batches = [[[isa.zero(); 8]; 2]; SIDE_BY_SIDE];
        for start in (0..blocks.len()).step_by(SIDE_BY_SIDE * width) {
            let batches = &mut batches[..((blocks.len() - start) / width).clamp(1, SIDE_BY_SIDE)];
            for (batch, start) in batches.iter_mut().zip((start..).step_by(width)) {
                frame!(sbox.isa(), {
                    match counter {
                        Some(counter) => fill(
                            batch,
                            first,
                            count(isa, counter.plus(start), first_whitening),
                        ),
                        None => fill(
                            batch,
                            first,
                            slice(isa, &blocks.get_in()[start..], first_whitening),
                        ),
                    }
                    reorder(isa, &mut batch[RIGHT], &S::SURROUND[LEFT].order);
                });
            }
            for keys in &keys.bytesliced {
                if SIDE_BY_SIDE > 1 {
                    network::run(Bytesliced { sbox, keys }, course, batches);
                } else {
                    // A copy that is indexed only by constants, and so stays in registers.
                    let mut held = [batches[0]];
                    network::run(Bytesliced { sbox, keys }, course, &mut held);
                    batches[0] = held[0];
                }
            }
            for (batch, start) in batches.iter_mut().zip((start..).step_by(width)) {
                frame!(sbox.isa(), {
                    reorder(isa, &mut batch[RIGHT], &S::SURROUND[RIGHT].order);
                    unslice(
                        isa,
                        #[inline(always)]
                        |i| batch[(i / 8) ^ first ^ 1][i % 8],
                        last_whitening,
                        counter.is_some(),
                        blocks.reborrow().split_at(start).1,
                    );
                });
            }
        }
    });
}

#[inline(always)]
fn fill<V: Copy>(batch: &mut [[V; 8]; 2], first: usize, bytes: [V; 16]) {
    unroll_long!(for i in 0..16 {
        batch[(i / 8) ^ first][i % 8] = bytes[i];
    });
}

#[inline(always)]
fn reorder<B: Bytewise>(isa: B, half: &mut [B::V; 8], order: &Aligned) {
    unroll!(for position in 0..8 {
        half[position] = isa.permute(half[position], order);
    });
}
