//! Counter mode, as in NIST SP 800-38A. The whole block counts, as a big-endian integer.

use alloc::vec::Vec;

use super::{Cipher, aes, camellia, under_key};

/// `len` bytes of AES's keystream, from byte `position` on.
pub fn keystream_aes(key: &[u8], iv: &[u8], position: u128, len: usize) -> Vec<u8> {
    keystream(aes::encrypt, key, iv, position, len)
}

/// The same of Camellia's.
pub fn keystream_camellia(key: &[u8], iv: &[u8], position: u128, len: usize) -> Vec<u8> {
    keystream(camellia::encrypt, key, iv, position, len)
}

fn keystream(cipher: Cipher, key: &[u8], iv: &[u8], position: u128, len: usize) -> Vec<u8> {
    let iv = u128::from_be_bytes(iv.try_into().unwrap());
    let (first, skip) = (position / 16, position as usize % 16);
    let numbers = (first..).take((skip + len).div_ceil(16));
    let counters = numbers.flat_map(|i| iv.wrapping_add(i).to_be_bytes());
    under_key(cipher, key, counters.collect())[skip..][..len].to_vec()
}
