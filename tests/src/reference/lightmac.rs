//! LightMAC, as the designers' C code computes it, with a counter of `S` bytes.

use alloc::vec::Vec;

use super::{Block, aes, gift, xor};
use crate::Input;

/// The tag under AES-128.
pub fn tag_aes<const S: usize>(input: &Input) -> Vec<u8> {
    tag(aes::encrypt, S, input)
}

/// The tag under GIFT-128.
pub fn tag_gift<const S: usize>(input: &Input) -> Vec<u8> {
    tag(gift::encrypt_128, S, input)
}

fn tag(cipher: fn(&Input) -> Vec<u8>, s: usize, input: &Input) -> Vec<u8> {
    let encrypt = |key: &[u8], message| {
        cipher(&Input {
            key: key.to_vec(),
            message,
            ..Input::default()
        })
    };
    let (k1, k2) = input.key.split_at(16);
    let chunks = input.message.chunks_exact(16 - s);
    let rest = chunks.remainder();

    let mut v = Block::default();
    v[..rest.len()].copy_from_slice(rest);
    v[rest.len()] = 0x80;
    let blocks = (1u64..)
        .zip(chunks)
        .flat_map(|(i, chunk)| [&i.to_be_bytes()[8 - s..], chunk].concat());
    for &output in encrypt(k1, blocks.collect()).as_chunks().0 {
        v = xor(v, output);
    }
    encrypt(k2, v.to_vec())
}
