//! One block in two integers. The eight S-boxes of a round share one run of the circuit.

use super::circuit::{self, CONSTANT_AFTER, CONSTANT_BEFORE};
use crate::definition::{
    GROUP_KEYS, GROUP_ROUNDS, P_ROTATIONS, ROTATION_AFTER, ROTATION_BEFORE, Rounds,
};
use crate::key_schedule::{Subkeys, expand};
use bitlane_simd::{Block, unroll};
use cipher::InOutBuf;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Rotates left by `BITS` each byte whose entry in `rotations` is `BITS`.
#[inline(always)]
fn rotate_bytes<const BITS: u32>(half: u64, rotations: [u32; 8]) -> u64 {
    let mut chosen = 0;
    unroll!(for position in 0..8 {
        chosen = chosen << 8 | if rotations[position] == BITS { 0xff } else { 0 };
    });
    let wrapped = EACH_BYTE * ((1 << BITS) - 1);
    half & !chosen | half << BITS & (chosen & !wrapped) | half >> (8 - BITS) & (chosen & wrapped)
}

/// The F-function, with its subkey already added.
#[inline(never)]
fn f(half: u64) -> u64 {
    let input = rotate_bytes::<1>(half, ROTATION_BEFORE) ^ (EACH_BYTE * u64::from(CONSTANT_BEFORE));
    let mut planes = [0; 8];
    unroll!(for bit in 0..8 {
        planes[bit] = input >> bit;
    });
    let planes = circuit::substitute(planes);
    let mut output = EACH_BYTE * u64::from(CONSTANT_AFTER);
    unroll!(for bit in 0..8 {
        output ^= (planes[bit] & EACH_BYTE) << bit;
    });
    let output = rotate_bytes::<1>(output, ROTATION_AFTER);
    let mut words = split(rotate_bytes::<7>(output, ROTATION_AFTER));
    unroll!(for step in 0..4 {
        words[step % 2] ^= words[1 - step % 2].rotate_left(8 * P_ROTATIONS[step] as u32);
    });
    join([words[1], words[0]])
}

#[inline(always)]
fn split(half: u64) -> [u32; 2] {
    [(half >> 32) as u32, half as u32]
}

#[inline(always)]
fn join([high, low]: [u32; 2]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn fl(half: u64, key: u64) -> u64 {
    let ([high, mut low], [key_high, key_low]) = (split(half), split(key));
    low ^= (high & key_high).rotate_left(1);
    join([high ^ (low | key_low), low])
}

#[inline(always)]
fn fl_inverse(half: u64, key: u64) -> u64 {
    let ([mut high, low], [key_high, key_low]) = (split(half), split(key));
    high ^= low | key_low;
    join([high, low ^ (high & key_high).rotate_left(1)])
}

/// Runs the key schedule.
#[inline(never)]
pub fn expand_key(key: &[u8], keys: &mut Subkeys) {
    expand(key, f, keys);
}

/// Encrypts or decrypts each block.
#[inline(never)]
pub fn transform(keys: &Subkeys, rounds: Rounds, blocks: InOutBuf<'_, '_, Block>) {
    for mut block in blocks {
        *block.get_out() = transform_block(keys, rounds, block.get_in());
    }
}

/// RFC 3713, section 2.3.
fn transform_block(keys: &Subkeys, rounds: Rounds, block: &Block) -> Block {
    let [first_whitening, last_whitening] = keys.whitening(rounds);
    let whitened = u128::from_be_bytes(block.0) ^ u128::from_be_bytes(first_whitening.0);
    let (mut left, mut right) = ((whitened >> 64) as u64, whitened as u64);
    let key = |n| keys.inner[rounds.nth(n, rounds.subkeys())];
    for n in (0..rounds.subkeys()).step_by(2) {
        if n % GROUP_KEYS < GROUP_ROUNDS {
            right ^= f(left ^ key(n));
            left ^= f(right ^ key(n + 1));
        } else {
            (left, right) = (fl(left, key(n)), fl_inverse(right, key(n + 1)));
        }
    }
    let output = u128::from(right) << 64 | u128::from(left);
    (output ^ u128::from_be_bytes(last_whitening.0))
        .to_be_bytes()
        .into()
}
