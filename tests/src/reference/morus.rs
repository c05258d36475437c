//! MORUS, as in version 2 of the CAESAR submission.

use alloc::vec::Vec;

use crate::Input;

const CONSTANTS: [u8; 32] = [
    0x00, 0x01, 0x01, 0x02, 0x03, 0x05, 0x08, 0x0d, 0x15, 0x22, 0x37, 0x59, 0x90, 0xe9, 0x79, 0x62,
    0xdb, 0x3d, 0x18, 0x55, 0x6d, 0xc2, 0x2f, 0xf1, 0x20, 0x11, 0x31, 0x42, 0x73, 0xb5, 0x28, 0xdd,
];

/// The wire bytes of MORUS-640.
pub fn seal_640(input: &Input) -> Vec<u8> {
    let (c0, c1) = CONSTANTS.split_at(16);
    let rows = [&input.nonce, &input.key, &[0xff; 16][..], c0, c1];
    seal(4, [5, 31, 7, 22, 13], rows, input)
}

/// The wire bytes of MORUS-1280, with a key of either size.
pub fn seal_1280(input: &Input) -> Vec<u8> {
    let key = input.key.repeat(32 / input.key.len());
    let rows = [&input.nonce, &key, &[0xff; 32][..], &[], &CONSTANTS];
    seal(8, [13, 46, 38, 7, 4], rows, input)
}

type Row = [u64; 4];

fn seal(word_len: usize, rotations: [usize; 5], rows: [&[u8]; 5], input: &Input) -> Vec<u8> {
    let row = |bytes: &[u8]| {
        let mut row = [0; 4];
        for (i, &byte) in bytes.iter().enumerate() {
            row[i / word_len] |= u64::from(byte) << (8 * (i % word_len));
        }
        row
    };
    let update = |s: &mut [Row; 5], m: Row| {
        let bits = 8 * word_len;
        for (i, b) in rotations.into_iter().enumerate() {
            for j in 0..4 {
                let mut x = s[i][j] ^ (s[(i + 1) % 5][j] & s[(i + 2) % 5][j]) ^ s[(i + 3) % 5][j];
                if i > 0 {
                    x ^= m[j];
                }
                s[i][j] = (x << b | x >> (bits - b)) & u64::MAX >> (64 - bits);
            }
            s[(i + 3) % 5].rotate_right([1, 2, 3, 2, 1][i]);
        }
    };
    let keystream = |s: &[Row; 5]| -> Vec<u8> {
        let word = |j: usize| s[0][j] ^ s[1][(j + 1) % 4] ^ (s[2][j] & s[3][j]);
        let bytes = |j| word(j).to_le_bytes().into_iter().take(word_len);
        (0..4).flat_map(bytes).collect()
    };
    let xor = |a: Row, b: Row| core::array::from_fn(|j| a[j] ^ b[j]);

    let mut s = rows.map(row);
    for _ in 0..16 {
        update(&mut s, [0; 4]);
    }
    s[1] = xor(s[1], row(rows[1]));

    for piece in input.ad.chunks(4 * word_len) {
        update(&mut s, row(piece));
    }
    let mut wire = Vec::new();
    for piece in input.message.chunks(4 * word_len) {
        wire.extend(
            piece
                .iter()
                .zip(keystream(&s))
                .map(|(byte, key)| byte ^ key),
        );
        update(&mut s, row(piece));
    }

    s[4] = xor(s[4], s[0]);
    let lengths = [&input.ad, &input.message].map(|string| (8 * string.len() as u64).to_le_bytes());
    for _ in 0..10 {
        update(&mut s, row(lengths.as_flattened()));
    }
    wire.extend(&keystream(&s)[..16]);
    wire
}
