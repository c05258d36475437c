//! AES-GCM-SIV, as in RFC 8452. A block is a little-endian integer.

use alloc::vec::Vec;

use super::aes::{cipher, key_expansion};
use crate::Input;

const TOP_BIT: u128 = 1 << 127;

/// The wire bytes, by section 4.
pub fn seal(input: &Input) -> Vec<u8> {
    let (authentication_key, encryption_key) = derive_keys(input);
    let round_keys = key_expansion(&encryption_key);
    let s = hash(authentication_key, input) ^ block(&input.nonce);
    let tag = cipher((s & !TOP_BIT).to_le_bytes(), &round_keys);

    let mut counter = block(&tag) | TOP_BIT;
    let mut wire = Vec::new();
    for piece in input.message.chunks(16) {
        let keystream = cipher(counter.to_le_bytes(), &round_keys);
        wire.extend(piece.iter().zip(keystream).map(|(byte, key)| byte ^ key));
        counter = (counter >> 32 << 32) | u128::from((counter as u32).wrapping_add(1));
    }
    wire.extend(tag);
    wire
}

/// The message's keys for authentication and for encryption.
pub fn derive_keys(input: &Input) -> (u128, Vec<u8>) {
    let round_keys = key_expansion(&input.key);
    let mut keys = Vec::new();
    for i in 0..2 + input.key.len() as u128 / 8 {
        let counter = block(&input.nonce) << 32 | i;
        keys.extend(&cipher(counter.to_le_bytes(), &round_keys)[..8]);
    }
    (block(&keys[..16]), keys[16..].to_vec())
}

/// POLYVAL of the two padded strings and their lengths in bits.
pub fn hash(h: u128, input: &Input) -> u128 {
    let bits = |string: &[u8]| 8 * string.len() as u128;
    let pieces = input.ad.chunks(16).chain(input.message.chunks(16));
    let lengths = bits(&input.message) << 64 | bits(&input.ad);
    let blocks = pieces.map(block).chain([lengths]);
    blocks.fold(0, |s, x| dot(s ^ x, h))
}

/// Up to 16 bytes, padded with zeros.
pub fn block(bytes: &[u8]) -> u128 {
    let mut block = [0; 16];
    block[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(block)
}

/// Section 3: `a b x^-128`, modulo x^128 + x^127 + x^126 + x^121 + 1.
pub fn dot(a: u128, b: u128) -> u128 {
    const X_INVERSE: u128 = 1 << 127 | 1 << 126 | 1 << 125 | 1 << 120;
    (0..128).fold(0, |z, i| {
        let z = z ^ (a * (b >> i & 1));
        (z >> 1) ^ (X_INVERSE * (z & 1))
    })
}
