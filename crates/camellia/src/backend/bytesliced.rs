//! Batches in vectors: a register holds one byte of 16 blocks, or of 32.
//!
//! An AES instruction's ShiftRows here reorders the *blocks*. So the right half is kept in that
//! order, and the inverse instruction brings it back to the left half's.

use super::one_block::{self, Basis};
use super::sbox::{Sbox, V, turn};
use crate::definition::{Course, GROUP_KEYS, GROUP_ROUNDS, MAX_SUBKEYS, TURN_AFTER, TURN_BEFORE};
use crate::engine::Counter;
use crate::key::Keys as AllKeys;
use crate::key_schedule::Subkeys;
use crate::network::{self, Batch, LEFT, RIGHT, Slicing};
use bitlane_simd::bytewise::Bytewise;
use bitlane_simd::{Aligned, Block, Isa, Shuffle, frame, outline, unroll, unroll_rounds};
use bitlane_support::inversion::nibbles::Tables;
use cipher::{Array, InOutBuf};

/// The batches that go through the rounds together. Arm has the registers to hold all of one.
pub const SIDE_BY_SIDE: usize = if cfg!(target_arch = "aarch64") { 1 } else { 2 };

/// Each byte of each subkey four times over, which makes a broadcast a plain load. Those of the
/// rounds have been through the map before the inversion.
pub type Keys = [[Aligned; 2]; MAX_SUBKEYS];

#[inline(always)]
pub fn prepare<S: Sbox>(sbox: S, plain: &Subkeys, keys: &mut Keys) {
    // A half's last byte is its first position.
    const FOURFOLD: [Aligned; 2] = [
        Aligned([7, 7, 7, 7, 6, 6, 6, 6, 5, 5, 5, 5, 4, 4, 4, 4]),
        Aligned([3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0]),
    ];
    let isa = sbox.bytewise();
    for (n, (&plain, key)) in plain.iter().zip(keys).enumerate() {
        let plain = one_block::load_half(isa, plain);
        let mapped = match (n % GROUP_KEYS < GROUP_ROUNDS, n % 2) {
            (true, LEFT) => const { &Basis::new(&S::SURROUND[LEFT]) }.key(isa, plain),
            (true, _) => const { &Basis::new(&S::SURROUND[RIGHT]) }.key(isa, plain),
            (false, _) => plain,
        };
        unroll!(for i in 0..2 {
            key[i] = isa.to_aligned(isa.permute(mapped, &FOURFOLD[i]));
        });
    }
}

#[derive(Clone, Copy)]
struct Bytesliced<'a, S> {
    sbox: S,
    keys: &'a Keys,
}

/// The maps before and after the inversion, at each position.
const fn maps<S: Sbox>(side: usize) -> [[Tables; 2]; 8] {
    let mut maps = [[Tables::IDENTITY; 2]; 8];
    let mut position = 0;
    while position < 8 {
        maps[position] = [
            turn(TURN_BEFORE[position]).then(&S::SURROUND[side].before),
            S::SURROUND[side].after.then(&turn(TURN_AFTER[position])),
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
        let (isa, mut bytes) = (self.sbox.bytewise(), *half);
        unroll!(for position in 0..8 {
            let [before, after] = &const { &maps::<S>(SIDE) }[position];
            let mapped = before.map(isa, half[position]);
            let inverse = self
                .sbox
                .invert::<SIDE>(mapped, self.layer_key(key, position));
            let constant = S::SURROUND[SIDE].constant.rotate_left(TURN_AFTER[position]);
            bytes[position] = after.at(isa, inverse) ^ isa.repeat(constant);
        });
        bytes
    }

    #[inline(always)]
    fn layer_key(self, key: usize, position: usize) -> V<S> {
        let word = self.keys[key][position / 4].0.as_chunks().0[position % 4];
        self.sbox.bytewise().repeat_word(u32::from_ne_bytes(word))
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
    outline!(sbox.isa(), {
        let (isa, width) = (sbox.bytewise(), 16 * S::Bytewise::BLOCKS);
        let [first_whitening, last_whitening] = keys.whitening(course);
        // A ciphertext begins with the right half.
        let first = course.nth(0, 2);
        let mut batches = [[[isa.zero(); 8]; 2]; SIDE_BY_SIDE];
        let batches = &mut batches[..blocks.len().div_ceil(width).clamp(1, SIDE_BY_SIDE)];

        for (i, batch) in batches.iter_mut().enumerate() {
            [batch[first], batch[1 - first]] = frame!(
                sbox.isa(),
                match counter {
                    Some(counter) => count(isa, counter.plus(i * width), first_whitening),
                    None => slice(isa, &blocks.get_in()[i * width..], first_whitening),
                }
            );
            reorder::<S>(sbox, &mut batch[RIGHT], &S::SURROUND[LEFT].order);
        }
        for keys in &keys.bytesliced {
            network::run(Bytesliced { sbox, keys }, course, batches);
        }
        for (i, batch) in batches.iter_mut().enumerate() {
            reorder::<S>(sbox, &mut batch[RIGHT], &S::SURROUND[RIGHT].order);
            let output = blocks.reborrow().split_at(i * width).1;
            frame!(sbox.isa(), {
                let sliced: Batch<Bytesliced<S>> = [batch[1 - first], batch[first]];
                unslice(isa, sliced, last_whitening, counter.is_some(), output);
            });
        }
    });
}

#[inline(always)]
fn reorder<S: Sbox>(sbox: S, half: &mut [V<S>; 8], order: &Aligned) {
    unroll!(for position in 0..8 {
        half[position] = sbox.bytewise().permute(half[position], order);
    });
}

/// Byte `i` of register `j` trades places with byte `j` of register `i`.
#[inline(always)]
fn transpose<B: Bytewise>(isa: B, mut registers: [[B::V; 8]; 2]) -> [[B::V; 8]; 2] {
    unroll!(for _pass in 0..4 {
        let [first, second] = registers;
        unroll!(for i in 0..8 {
            let (half, j) = (i / 4, 2 * i % 8);
            [registers[half][j], registers[half][j + 1]] = isa.zip8(first[i], second[i]);
        });
    });
    registers
}

/// Up to a batch of blocks, whitened and sliced.
#[inline(always)]
fn slice<B: Bytewise>(isa: B, blocks: &[Block], whitening: &Aligned) -> [[B::V; 8]; 2] {
    let mut registers = [[isa.splat(whitening); 8]; 2];
    for (register, blocks) in registers
        .as_flattened_mut()
        .iter_mut()
        .zip(blocks.chunks(B::BLOCKS))
    {
        *register ^= load(isa, blocks);
    }
    transpose(isa, registers)
}

/// Writes up to a batch of blocks, whitened, or adds them to the input.
#[inline(always)]
fn unslice<B: Bytewise>(
    isa: B,
    sliced: [[B::V; 8]; 2],
    whitening: &Aligned,
    add: bool,
    mut blocks: InOutBuf<'_, '_, Block>,
) {
    let registers = transpose(isa, sliced);
    for (start, &register) in (0..blocks.len())
        .step_by(B::BLOCKS)
        .zip(registers.as_flattened())
    {
        let mut output = register ^ isa.splat(whitening);
        if add {
            output ^= load(isa, &blocks.get_in()[start..]);
        }
        match &mut blocks.get_out()[start..] {
            [last] => *last = isa.to_block(output),
            several => isa.store(output, several),
        }
    }
}

/// A register's worth of blocks, or the last block alone.
#[inline(always)]
fn load<B: Bytewise>(isa: B, blocks: &[Block]) -> B::V {
    match blocks {
        [last] => isa.load_block(last),
        several => isa.load(several),
    }
}

/// What [`slice`] would make of a batch of counter values. Past their last byte, each is like the
/// first or like the one 256 later.
#[inline(always)]
fn count<B: Bytewise>(isa: B, counter: Counter, whitening: &Aligned) -> [[B::V; 8]; 2] {
    let mut steps = [Array([0; 16]); 2];
    for block in 0..16 * B::BLOCKS {
        steps[block % B::BLOCKS][block / B::BLOCKS] = block as u8;
    }
    let first = isa.load_be(counter.block);
    let change = first ^ isa.load_be(counter.plus(256).block);
    let whitened = first ^ isa.splat(whitening);

    let start = isa.permute(first, &Aligned([15; 16]));
    let last_bytes = isa.add_bytes(start, isa.load(&steps));
    let carried = isa.spread_bit(start & (start ^ last_bytes), 7);
    let mut sliced = [[isa.zero(); 8]; 2];
    unroll_rounds!(for i in 0..16 {
        let byte = Aligned([i as u8; 16]);
        let difference = match i {
            15 => start ^ last_bytes,
            _ => isa.permute_once(change, &byte) & carried,
        };
        sliced[i / 8][i % 8] = isa.permute_once(whitened, &byte) ^ difference;
    });
    sliced
}
