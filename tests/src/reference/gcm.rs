//! GCM, as in NIST SP 800-38D. A block is a big-endian integer.

use alloc::vec::Vec;

use super::{Cipher, aes, camellia, under_key};
use crate::Input;

/// The ciphertext and a tag of `T` bytes, under AES.
pub fn seal_aes<const T: usize>(input: &Input) -> Vec<u8> {
    seal(aes::encrypt, T, input)
}

/// The same under Camellia.
pub fn seal_camellia<const T: usize>(input: &Input) -> Vec<u8> {
    seal(camellia::encrypt, T, input)
}

/// Algorithm 4.
fn seal(cipher: Cipher, t: usize, input: &Input) -> Vec<u8> {
    let encrypt = |blocks| under_key(cipher, &input.key, blocks);
    // Algorithm 3.
    let gctr = |icb: u128, x: &[u8]| -> Vec<u8> {
        let counters = core::iter::successors(Some(icb), |&block| Some(inc32(block)));
        let counters = counters.take(x.len().div_ceil(16));
        let keystream = encrypt(counters.flat_map(u128::to_be_bytes).collect());
        x.iter().zip(keystream).map(|(x, k)| x ^ k).collect()
    };

    let h = block(&encrypt(vec![0; 16]));
    let j0 = match input.nonce.len() {
        12 => block(&input.nonce) | 1,
        _ => ghash(h, &[], &input.nonce),
    };
    let c = gctr(inc32(j0), &input.message);
    let s = ghash(h, &input.ad, &c);
    [&c, &gctr(j0, &s.to_be_bytes())[..t]].concat()
}

/// Up to 16 bytes, padded with zeros.
fn block(bytes: &[u8]) -> u128 {
    let mut block = [0; 16];
    block[..bytes.len()].copy_from_slice(bytes);
    u128::from_be_bytes(block)
}

/// Section 6.2.
fn inc32(block: u128) -> u128 {
    (block >> 32 << 32) | u128::from((block as u32).wrapping_add(1))
}

/// Algorithm 2, on two padded strings and their lengths in bits.
fn ghash(h: u128, a: &[u8], c: &[u8]) -> u128 {
    let bits = |string: &[u8]| 8 * string.len() as u128;
    let blocks = a.chunks(16).chain(c.chunks(16)).map(block);
    blocks
        .chain([bits(a) << 64 | bits(c)])
        .fold(0, |y, x| multiply(y ^ x, h))
}

/// Algorithm 1: the product in GF(2^128).
pub fn multiply(x: u128, y: u128) -> u128 {
    const R: u128 = 0xe1 << 120;
    let (mut z, mut v) = (0, y);
    for i in (0..128).rev() {
        z ^= v * (x >> i & 1);
        v = (v >> 1) ^ (R * (v & 1));
    }
    z
}
