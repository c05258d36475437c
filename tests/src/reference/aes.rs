//! AES, as in FIPS 197. Byte `r + 4c` of a block is row `r`, column `c` of the state.

use alloc::vec::Vec;
use core::array::from_fn;

use super::{Block, xor};
use crate::Input;

/// Encrypts each block under a key of 16, 24 or 32 bytes.
pub fn encrypt(input: &Input) -> Vec<u8> {
    let round_keys = key_expansion(&input.key);
    let blocks = input.message.as_chunks().0.iter();
    blocks
        .flat_map(|&block| cipher(block, &round_keys))
        .collect()
}

/// Decrypts each block.
pub fn decrypt(input: &Input) -> Vec<u8> {
    let round_keys = key_expansion(&input.key);
    let blocks = input.message.as_chunks().0.iter();
    blocks
        .flat_map(|&block| inv_cipher(block, &round_keys))
        .collect()
}

/// Section 5.3. ShiftRows and MixColumns have order 4, so each is undone by three more.
fn inv_cipher(block: Block, round_keys: &[Block]) -> Block {
    let undo = |step: fn(Block) -> Block, state| step(step(step(state)));
    let inv_sub_bytes = |state: Block| state.map(|byte| INV_SBOX[usize::from(byte)]);
    let rounds = round_keys.len() - 1;
    let mut state = xor(block, round_keys[rounds]);
    for &round_key in round_keys[1..rounds].iter().rev() {
        state = xor(inv_sub_bytes(undo(shift_rows, state)), round_key);
        state = undo(mix_columns, state);
    }
    xor(inv_sub_bytes(undo(shift_rows, state)), round_keys[0])
}

/// Section 5.1.
pub(super) fn cipher(block: Block, round_keys: &[Block]) -> Block {
    let rounds = round_keys.len() - 1;
    let mut state = xor(block, round_keys[0]);
    for &round_key in &round_keys[1..rounds] {
        state = round(state, round_key);
    }
    xor(shift_rows(sub_bytes(state)), round_keys[rounds])
}

pub(super) fn round(state: Block, round_key: Block) -> Block {
    xor(mix_columns(shift_rows(sub_bytes(state))), round_key)
}

/// Section 5.2.
pub(super) fn key_expansion(key: &[u8]) -> Vec<Block> {
    let mut w: Vec<[u8; 4]> = key.as_chunks().0.to_vec();
    let nk = w.len();
    let rounds = nk + 6;
    let mut rcon = 1;
    for i in nk..4 * (rounds + 1) {
        let mut temp = w[i - 1];
        if i % nk == 0 {
            temp.rotate_left(1);
            temp = sub_bytes(temp);
            temp[0] ^= rcon;
            rcon = xtimes(rcon);
        } else if nk > 6 && i % nk == 4 {
            temp = sub_bytes(temp);
        }
        w.push(from_fn(|j| w[i - nk][j] ^ temp[j]));
    }
    w.as_flattened().as_chunks().0.to_vec()
}

/// Section 5.1.1: the inverse in the field, then an affine map.
static SBOX: [u8; 256] = {
    let mut table = [0x63; 256];
    // 3 generates the field, and f6 is its inverse.
    let (mut x, mut b) = (1, 1u8);
    while table[x as usize] == 0x63 {
        table[x as usize] ^=
            b ^ b.rotate_right(4) ^ b.rotate_right(5) ^ b.rotate_right(6) ^ b.rotate_right(7);
        (x, b) = (multiply(x, 3), multiply(b, 0xf6));
    }
    table
};

static INV_SBOX: [u8; 256] = {
    let (mut table, mut x) = ([0; 256], 0);
    while x < 256 {
        table[SBOX[x] as usize] = x as u8;
        x += 1;
    }
    table
};

fn sub_bytes<const N: usize>(bytes: [u8; N]) -> [u8; N] {
    bytes.map(|byte| SBOX[usize::from(byte)])
}

/// Section 5.1.2: row `r` moves `r` columns to the left.
fn shift_rows(state: Block) -> Block {
    from_fn(|i| {
        let (r, c) = (i % 4, i / 4);
        state[r + 4 * ((c + r) % 4)]
    })
}

/// Section 5.1.3: each column times the circulant matrix (2 3 1 1).
fn mix_columns(state: Block) -> Block {
    from_fn(|i| {
        let (r, c) = (i % 4, i / 4);
        let s = |below: usize| state[(r + below) % 4 + 4 * c];
        xtimes(s(0)) ^ (xtimes(s(1)) ^ s(1)) ^ s(2) ^ s(3)
    })
}

/// Section 4.2: the product modulo x^8 + x^4 + x^3 + x + 1.
const fn multiply(a: u8, b: u8) -> u8 {
    match b {
        0 => 0,
        _ => xtimes(multiply(a, b >> 1)) ^ (a * (b & 1)),
    }
}

const fn xtimes(b: u8) -> u8 {
    (b << 1) ^ (0x1b * (b >> 7))
}
