//! SUNDAE, as in the SUNDAE-GIFT v1.0 submission.

use alloc::vec::Vec;

use super::{Block, aes, gift, xor};
use crate::Input;

/// The wire bytes of SUNDAE-GIFT.
pub fn seal_gift(input: &Input) -> Vec<u8> {
    seal(gift::encrypt_b128, input)
}

/// The wire bytes of the same mode over AES-128.
pub fn seal_aes(input: &Input) -> Vec<u8> {
    seal(aes::encrypt, input)
}

fn seal(cipher: fn(&Input) -> Vec<u8>, input: &Input) -> Vec<u8> {
    let e = |block: Block| -> Block {
        let keyed_block = Input {
            key: input.key.clone(),
            message: block.to_vec(),
            ..Input::default()
        };
        cipher(&keyed_block).try_into().unwrap()
    };

    let mut flags = [0; 16];
    flags[0] = match input.nonce.len() {
        0 => 0x00,
        8 => 0x90,
        12 => 0xa0,
        16 => 0xb0,
        _ => panic!("no member has such a nonce"),
    };
    flags[0] |= if input.ad.is_empty() { 0 } else { 0x80 };
    flags[0] |= if input.message.is_empty() { 0 } else { 0x40 };

    let mut v = e(flags);
    for string in [&[&input.nonce[..], &input.ad].concat(), &input.message] {
        for (i, piece) in string.chunks(16).enumerate() {
            let mut block = [0; 16];
            block[..piece.len()].copy_from_slice(piece);
            v = if piece.len() < 16 {
                block[piece.len()] = 0x80;
                e(double(xor(v, block)))
            } else if 16 * (i + 1) == string.len() {
                e(double(double(xor(v, block))))
            } else {
                e(xor(v, block))
            };
        }
    }

    let mut wire = v.to_vec();
    for piece in input.message.chunks(16) {
        v = e(v);
        wire.extend(piece.iter().zip(v).map(|(byte, key)| byte ^ key));
    }
    wire
}

fn double(mut block: Block) -> Block {
    block.rotate_left(1);
    for i in [10, 12, 14] {
        block[i] ^= block[15];
    }
    block
}
