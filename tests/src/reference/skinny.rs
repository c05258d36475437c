//! SKINNY, with a byte for each cell. Cell `4 * row + column` is that of the state.

use alloc::vec::Vec;
use core::array::from_fn;

use super::Block;
use crate::Input;

const S4: [u8; 16] = [12, 6, 9, 0, 1, 10, 2, 11, 3, 8, 5, 13, 4, 14, 7, 15];

/// Four times, two NOR gates and a permutation of the bits. The last only swaps bits 1 and 2.
static S8: [u8; 256] = {
    const fn bit(x: u8, i: u8) -> u8 {
        x >> i & 1
    }
    let (mut table, mut input) = ([0; 256], 0);
    while input < 256 {
        let (mut x, mut step) = (input as u8, 0);
        while step < 4 {
            x ^= (1 ^ (bit(x, 7) | bit(x, 6))) << 4 | 1 ^ (bit(x, 3) | bit(x, 2));
            let order = [[5, 3, 0, 4, 6, 7, 1, 2], [0, 2, 1, 3, 4, 5, 6, 7]][step / 3];
            let (mut moved, mut i) = (0, 0);
            while i < 8 {
                moved |= bit(x, order[i]) << i;
                i += 1;
            }
            (x, step) = (moved, step + 1);
        }
        table[input] = x;
        input += 1;
    }
    table
};

const PT: [usize; 16] = [9, 15, 8, 13, 10, 14, 12, 11, 0, 1, 2, 3, 4, 5, 6, 7];
const SHIFT_ROWS: [usize; 16] = [0, 1, 2, 3, 7, 4, 5, 6, 10, 11, 8, 9, 13, 14, 15, 12];

fn cells(bytes: &[u8]) -> Block {
    match bytes.len() {
        8 => from_fn(|i| [bytes[i / 2] >> 4, bytes[i / 2] & 15][i % 2]),
        _ => bytes.try_into().unwrap(),
    }
}

fn skinny(tweakey: &[u8], block: &[u8], rounds: usize) -> Vec<u8> {
    let small = block.len() == 8;
    let sbox: &[u8] = if small { &S4 } else { &S8 };
    let mut tk = [[0; 16]; 3];
    for (word, bytes) in tk.iter_mut().zip(tweakey.chunks(block.len())) {
        *word = cells(bytes);
    }
    let mut s = cells(block);
    let mut rc = 0;
    for _ in 0..rounds {
        s = from_fn(|i| sbox[usize::from(s[i])]);

        rc = rc << 1 & 0x3f | (rc >> 5 ^ rc >> 4 ^ 1) & 1;
        s[0] ^= rc & 15;
        s[4] ^= rc >> 4;
        s[8] ^= 2;

        for i in 0..8 {
            s[i] ^= tk[0][i] ^ tk[1][i] ^ tk[2][i];
        }
        for word in &mut tk {
            *word = from_fn(|i| word[PT[i]]);
        }
        for x in &mut tk[1][..8] {
            *x = match small {
                true => *x << 1 & 15 | (*x >> 3 ^ *x >> 2) & 1,
                false => *x << 1 | (*x >> 7 ^ *x >> 5) & 1,
            };
        }
        for x in &mut tk[2][..8] {
            *x = match small {
                true => *x >> 1 | ((*x ^ *x >> 3) & 1) << 3,
                false => *x >> 1 | (*x ^ *x >> 6) << 7,
            };
        }

        s = from_fn(|i| s[SHIFT_ROWS[i]]);
        for i in 0..4 {
            let [a, b, c, d] = [s[i], s[4 + i], s[8 + i], s[12 + i]];
            [s[i], s[4 + i], s[8 + i], s[12 + i]] = [a ^ c ^ d, a, b ^ c, a ^ c];
        }
    }
    match small {
        true => s.chunks(2).map(|pair| pair[0] << 4 | pair[1]).collect(),
        false => s.to_vec(),
    }
}

fn codebook(input: &Input, block_len: usize, rounds: usize) -> Vec<u8> {
    let blocks = input.message.chunks(block_len);
    blocks
        .flat_map(|block| skinny(&input.key, block, rounds))
        .collect()
}

/// SKINNY-64-64, -128 or -192, by the length of the key.
pub fn encrypt_64(input: &Input) -> Vec<u8> {
    codebook(input, 8, [32, 36, 40][input.key.len() / 8 - 1])
}

/// SKINNY-128-128, -256 or -384, by the length of the key.
pub fn encrypt_128(input: &Input) -> Vec<u8> {
    codebook(input, 16, [40, 48, 56][input.key.len() / 16 - 1])
}

/// SKINNY-128-384+.
pub fn encrypt_plus(input: &Input) -> Vec<u8> {
    codebook(input, 16, 40)
}

/// One block of SKINNY-128-256 or -384, whose tweakey is the tweak and then the key.
pub fn tweaked(key: &[u8], tweak: &[u8], block: &[u8]) -> Vec<u8> {
    skinny(&[tweak, key].concat(), block, [48, 56][key.len() / 16 - 1])
}

/// Encrypts block i under tweak i.
pub fn encrypt_tweaked(input: &Input) -> Vec<u8> {
    let pairs = input.nonce.chunks(16).zip(input.message.chunks(16));
    pairs
        .flat_map(|(tweak, block)| tweaked(&input.key, tweak, block))
        .collect()
}
