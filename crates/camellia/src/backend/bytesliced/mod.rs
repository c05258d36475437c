//! Batches in vectors: a register holds one byte of 16, 32 or 64 blocks.
//!
//! An AES instruction comes with ShiftRows, which in such a register reorders the *blocks*. Rather
//! than undo that in each round, the right half is kept in the shifted order. Rounds that read it use
//! the instruction for decryption, whose InvShiftRows leads back to the order of the left half.

mod slices;

use super::network::{self, Counters, Slicing};
use super::one_block::{self, Basis};
use super::sbox::{Inversion, Map, Sbox, V, rotation};
use crate::definition::{
    GROUP_KEYS, GROUP_ROUNDS, LEFT, MAX_SUBKEYS, RIGHT, ROTATION_AFTER, ROTATION_BEFORE, Rounds,
};
use bitlane_simd::bytewise::Bytewise;
use bitlane_simd::target::{AES_ADDS_KEY_FIRST, BASELINE_HAS_32_REGISTERS};
use bitlane_simd::{
    Aligned, Block, HAS_VECTORS, Isa, Shuffle, frame, outline, pointer_barrier, table, unroll,
    unroll_long,
};
use cipher::InOutBuf;
use slices::{replace_last, slice, slice_counters, unslice};

/// The batches that go through the rounds together. With 32 registers a single batch never leaves
/// them. With 16 the state is in memory anyway, and a second batch hides the latency of the first.
pub const SIDE_BY_SIDE: usize = if BASELINE_HAS_32_REGISTERS { 1 } else { 2 };

/// Each byte of each subkey four times over, which makes a broadcast a plain load. Those of the
/// rounds have been through the map before the inversion. A build without vectors has none.
pub type Keys = [[Aligned; 2]; if HAS_VECTORS { MAX_SUBKEYS } else { 0 }];

/// Derives [`Keys`] from the subkeys.
#[inline(always)]
pub fn prepare<S: Sbox>(sbox: S, pairs: &[[u64; 2]], keys: &mut Keys) {
    // The subkeys are loaded as little-endian integers, so position 0 is byte 7.
    const FOURFOLD: [[Aligned; 2]; 2] = table!(for side in 0..2 => [
        table!(|i| 8 * side + 7 - i / 4),
        table!(|i| 8 * side + 3 - i / 4),
    ]);
    let isa = sbox.bytewise();
    let bases =
        const { &table!(for side in 0..2 => Basis::new(&S::Inversion::DECOMPOSITIONS[side])) };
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
#[inline(always)]
fn maps<N: Inversion, const SIDE: usize>() -> &'static [[Map; 2]; 8] {
    const {
        let s1 = &N::DECOMPOSITIONS[SIDE];
        &table!(for position in 0..8 => [
            Map::new(rotation(ROTATION_BEFORE[position]).then(&s1.before)),
            Map::new(s1.after.then(&rotation(ROTATION_AFTER[position]))),
        ])
    }
}

impl<S: Sbox> Slicing for Bytesliced<'_, S> {
    type Byte = V<S>;

    #[inline(always)]
    fn features(self) -> impl Isa {
        self.sbox.isa()
    }

    #[inline(always)]
    fn substitute<const SIDE: usize>(self, half: &[V<S>; 8], key: usize) -> [V<S>; 8] {
        // Each stage is done for all eight bytes before the next. Eight whole S-boxes in a row would be
        // too long for the CPU to overlap them by itself.
        let (isa, mut bytes) = (self.sbox.bytewise(), *half);
        let maps = maps::<S::Inversion, SIDE>();
        let (subkey, mut late_keys) = (pointer_barrier(&self.keys[key]), [isa.zero(); 8]);
        unroll!(for position in 0..8 {
            let [before, _] = &maps[position];
            let mut mapped = self.sbox.map(before, half[position]);
            let key = key_byte(isa, subkey, position);
            if AES_ADDS_KEY_FIRST {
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
            let constant = S::Inversion::DECOMPOSITIONS[SIDE]
                .constant
                .rotate_left(ROTATION_AFTER[position]);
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

/// What to do with each batch.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub whitening: [&'a Aligned; 2],
    pub keys: &'a Keys,
    pub rounds: Rounds,
    pub counters: Option<&'a Counters>,
}

impl Job<'_> {
    /// Transforms whole batches of blocks; or, given counters, XORs them with the keystream.
    #[inline(always)]
    pub fn run<S: Sbox>(&self, sbox: S, mut blocks: InOutBuf<'_, '_, Block>) {
        outline!(sbox.isa(), {
            let (job, width) = (*self, 16 * S::Bytewise::BLOCKS);
            let slicing = Bytesliced {
                sbox,
                keys: job.keys,
            };
            let mut batches = [[[sbox.bytewise().zero(); 8]; 2]; SIDE_BY_SIDE];
            for start in (0..blocks.len()).step_by(SIDE_BY_SIDE * width) {
                let count = ((blocks.len() - start) / width).clamp(1, SIDE_BY_SIDE);
                let batches = &mut batches[..count];
                for (batch, start) in batches.iter_mut().zip((start..).step_by(width)) {
                    frame!(sbox.isa(), job.load(sbox, blocks.get_in(), start, batch));
                }
                if SIDE_BY_SIDE > 1 {
                    network::run(slicing, job.rounds, batches);
                } else {
                    // A copy that is indexed only by constants, and so stays in registers.
                    let mut held = [batches[0]];
                    network::run(slicing, job.rounds, &mut held);
                    batches[0] = held[0];
                }
                for (batch, start) in batches.iter_mut().zip((start..).step_by(width)) {
                    let blocks = blocks.reborrow().split_at(start).1;
                    frame!(sbox.isa(), job.store(sbox, batch, blocks));
                }
            }
        });
    }

    /// Fills `batch` with the input of the cipher, from block `start` on.
    #[inline(always)]
    fn load<S: Sbox>(self, sbox: S, blocks: &[Block], start: usize, batch: &mut [[V<S>; 8]; 2]) {
        let (isa, whitening) = (sbox.bytewise(), self.whitening[0]);
        if let Some(Counters { first, last }) = self.counters {
            let counters = slice_counters(isa, first.plus(start), whitening);
            fill(batch, LEFT, counters);
            if let Some(last) = last
                && start + 16 * S::Bytewise::BLOCKS == blocks.len()
            {
                replace_last(isa, batch.as_flattened_mut(), last, whitening);
            }
        } else {
            // A ciphertext begins with the right half.
            let first = self.rounds.nth(0, 2);
            fill(batch, first, slice(isa, &blocks[start..], whitening));
        }
        reorder(
            isa,
            &mut batch[RIGHT],
            &S::Inversion::DECOMPOSITIONS[LEFT].order,
        );
    }

    /// Writes the start of `blocks` from `batch`. The output begins with the half that ended the input.
    #[inline(always)]
    fn store<S: Sbox>(self, sbox: S, batch: &mut [[V<S>; 8]; 2], blocks: InOutBuf<'_, '_, Block>) {
        let (isa, first) = (sbox.bytewise(), self.rounds.nth(1, 2));
        reorder(
            isa,
            &mut batch[RIGHT],
            &S::Inversion::DECOMPOSITIONS[RIGHT].order,
        );
        unslice(
            isa,
            #[inline(always)]
            |i| batch[(i / 8) ^ first][i % 8],
            self.whitening[1],
            self.counters.is_some(),
            blocks,
        );
    }
}

/// Fills the half `first` with the first eight of `bytes`, and the other half with the rest.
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
