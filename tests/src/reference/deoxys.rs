//! Deoxys v1.43. The modes treat blocks and tweaks as big-endian 128-bit integers.

use alloc::vec::Vec;

use super::{Block, aes, skinny, xor};
use crate::Input;

/// The tweakey's byte permutation h.
const H: [usize; 16] = [1, 6, 11, 12, 5, 10, 15, 0, 9, 14, 3, 4, 13, 2, 7, 8];

const RCON: [u8; 17] = [
    0x2f, 0x5e, 0xbc, 0x63, 0xc6, 0x97, 0x35, 0x6a, 0xd4, 0xb3, 0x7d, 0xfa, 0xef, 0xc5, 0x91, 0x39,
    0x72,
];

fn h(word: Block) -> Block {
    H.map(|i| word[i])
}

fn lfsr2(x: u8) -> u8 {
    x << 1 | (x >> 7 ^ x >> 5) & 1
}

fn lfsr3(x: u8) -> u8 {
    x >> 1 | (x ^ x >> 6) << 7
}

/// Deoxys-BC-256 under a 16-byte key, or Deoxys-BC-384 under a 32-byte key.
fn deoxys_bc(key: &[u8], tweak: u128, block: u128) -> u128 {
    let mut tk1 = tweak.to_be_bytes();
    let (rounds, mut tk2, mut tk3) = match *key.as_chunks().0 {
        [key] => (14, key, [0; 16]),
        [first, second] => (16, second, first),
        _ => panic!("no such key length"),
    };
    let mut state = block.to_be_bytes();
    for (r, &c) in RCON[..=rounds].iter().enumerate() {
        let rc = [1, 2, 4, 8, c, c, c, c, 0, 0, 0, 0, 0, 0, 0, 0];
        let stk = xor(xor(tk1, tk2), xor(tk3, rc));
        state = if r == 0 {
            xor(state, stk)
        } else {
            aes::round(state, stk)
        };
        (tk1, tk2, tk3) = (h(tk1), h(tk2).map(lfsr2), h(tk3).map(lfsr3));
    }
    u128::from_be_bytes(state)
}

/// Encrypts block i under tweak i with Deoxys-BC.
pub fn encrypt(input: &Input) -> Vec<u8> {
    let (tweaks, blocks) = (split(&input.nonce).0, split(&input.message).0);
    let e = |(tweak, block)| deoxys_bc(&input.key, tweak, block).to_be_bytes();
    tweaks.into_iter().zip(blocks).flat_map(e).collect()
}

/// Deoxys-I: the ciphertext, then the tag.
pub fn seal_i(input: &Input) -> Vec<u8> {
    let e = |tweak, block| deoxys_bc(&input.key, tweak, block);
    let tweak = |prefix: u128, i: usize| prefix << 124 | integer(&input.nonce) << 60 | i as u128;
    let (blocks, rest) = split(&input.message);
    let n = blocks.len();

    let mut wire = Vec::new();
    let mut checksum = 0;
    for (i, &block) in blocks.iter().enumerate() {
        wire.extend(e(tweak(0b0000, i), block).to_be_bytes());
        checksum ^= block;
    }
    let last = if rest.is_empty() {
        e(tweak(0b0001, n), checksum)
    } else {
        wire.extend(mask(rest, e(tweak(0b0100, n), 0)));
        e(tweak(0b0101, n + 1), checksum ^ pad(rest))
    };
    let tag = last ^ absorb(e, &input.ad, 0b0010);
    wire.extend(tag.to_be_bytes());
    wire
}

/// Deoxys-II: the ciphertext, then the tag.
pub fn seal_ii(input: &Input) -> Vec<u8> {
    mode_ii(input, &|tweak, block| deoxys_bc(&input.key, tweak, block))
}

/// Deoxys-II with SKINNY-128-256 for its cipher.
pub fn seal_ii_skinny(input: &Input) -> Vec<u8> {
    mode_ii(input, &|tweak, block| {
        let (tweak, block) = (tweak.to_be_bytes(), block.to_be_bytes());
        integer(&skinny::tweaked(&input.key, &tweak, &block))
    })
}

fn mode_ii(input: &Input, e: &dyn Fn(u128, u128) -> u128) -> Vec<u8> {
    let nonce = integer(&input.nonce);

    let auth = absorb(e, &input.ad, 0b0010) ^ absorb(e, &input.message, 0b0000);
    let tag = e(0b0001 << 124 | nonce, auth);

    let mut wire = Vec::new();
    for (i, piece) in input.message.chunks(16).enumerate() {
        wire.extend(mask(piece, e((1 << 127 | tag) ^ i as u128, nonce)));
    }
    wire.extend(tag.to_be_bytes());
    wire
}

/// The sum of the string's blocks, each encrypted under its index.
fn absorb(e: impl Fn(u128, u128) -> u128, string: &[u8], prefix: u128) -> u128 {
    let (blocks, rest) = split(string);
    let mut sum = 0;
    for (i, &block) in blocks.iter().enumerate() {
        sum ^= e(prefix << 124 | i as u128, block);
    }
    if !rest.is_empty() {
        sum ^= e((prefix | 0b0100) << 124 | blocks.len() as u128, pad(rest));
    }
    sum
}

/// Whole blocks, and a rest of 0 to 15 bytes.
fn split(string: &[u8]) -> (Vec<u128>, &[u8]) {
    let (blocks, rest) = string.as_chunks::<16>();
    (blocks.iter().map(|block| integer(block)).collect(), rest)
}

/// The rest, a one bit, and zeros.
fn pad(rest: &[u8]) -> u128 {
    (integer(rest) << 1 | 1) << (127 - 8 * rest.len())
}

/// The piece plus as many of the leading bytes of `stream`.
fn mask(piece: &[u8], stream: u128) -> impl Iterator<Item = u8> {
    piece.iter().zip(stream.to_be_bytes()).map(|(a, b)| a ^ b)
}

fn integer(bytes: &[u8]) -> u128 {
    bytes
        .iter()
        .fold(0, |high, &byte| high << 8 | u128::from(byte))
}
