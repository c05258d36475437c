//! GIFT, as in the CHES 2017 paper. The state is an integer of `n` bits.

use alloc::vec::Vec;

use crate::Input;

const SBOX: [u128; 16] = [1, 10, 4, 12, 6, 15, 3, 9, 2, 13, 11, 7, 5, 0, 8, 14];

/// Encrypts each block with GIFT-64.
pub fn encrypt_64(input: &Input) -> Vec<u8> {
    let blocks = input.message.as_chunks().0.iter();
    let encrypt = |&block| cipher(64, &input.key, u64::from_be_bytes(block).into()) as u64;
    blocks.map(encrypt).flat_map(u64::to_be_bytes).collect()
}

/// Encrypts each block with GIFT-128.
pub fn encrypt_128(input: &Input) -> Vec<u8> {
    let blocks = input.message.as_chunks().0.iter();
    let encrypt = |&block| cipher(128, &input.key, u128::from_be_bytes(block));
    blocks.map(encrypt).flat_map(u128::to_be_bytes).collect()
}

/// Encrypts each block with GIFTb-128: bit `i` of big-endian word `j` is bit `4i + j` of the state.
pub fn encrypt_b128(input: &Input) -> Vec<u8> {
    let blocks = input.message.as_chunks().0.iter();
    let encrypt = |&block| {
        let state = move_bits(128, u128::from_be_bytes(block), |b| {
            4 * (b % 32) + 3 - b / 32
        });
        let state = cipher(128, &input.key, state);
        move_bits(128, state, |b| 32 * (3 - b % 4) + b / 4)
    };
    blocks.map(encrypt).flat_map(u128::to_be_bytes).collect()
}

fn cipher(n: usize, key: &[u8], mut state: u128) -> u128 {
    let key = u128::from_be_bytes(key.try_into().unwrap());
    let mut k: [u16; 8] = core::array::from_fn(|i| (key >> (16 * i)) as u16);
    let mut c = 0;
    for _ in 0..if n == 64 { 28 } else { 40 } {
        // SubCells
        state = (0..n / 4)
            .map(|i| SBOX[(state >> (4 * i)) as usize % 16] << (4 * i))
            .sum();

        // PermBits
        state = move_bits(n, state, |i| {
            4 * (i / 16) + n / 4 * ((3 * (i % 16 / 4) + i % 4) % 4) + i % 4
        });

        // AddRoundKey
        let word = |i: usize| u128::from(k[i]);
        let (u, v, low) = match n {
            64 => (word(1), word(0), 0),
            _ => (word(5) << 16 | word(4), word(1) << 16 | word(0), 1),
        };
        for i in 0..n / 4 {
            state ^= (u >> i & 1) << (4 * i + low + 1) | (v >> i & 1) << (4 * i + low);
        }
        c = (c << 1 & 0x3f) | ((c >> 5 ^ c >> 4 ^ 1) & 1);
        for i in 0..6 {
            state ^= (c >> i & 1) << (4 * i + 3);
        }
        state ^= 1 << (n - 1);

        k.rotate_left(2);
        (k[7], k[6]) = (k[7].rotate_right(2), k[6].rotate_right(12));
    }
    state
}

fn move_bits(n: usize, state: u128, destination: impl Fn(usize) -> usize) -> u128 {
    (0..n).map(|i| (state >> i & 1) << destination(i)).sum()
}
