//! XTS, as in IEEE 1619. A block is a little-endian integer.

use alloc::vec::Vec;

use super::{Cipher, aes, camellia, double, under_key};
use crate::Input;

/// The sector whose number is the nonce, under AES.
pub fn encrypt_aes(input: &Input) -> Vec<u8> {
    encrypt(aes::encrypt, input)
}

/// The same under Camellia.
pub fn encrypt_camellia(input: &Input) -> Vec<u8> {
    encrypt(camellia::encrypt, input)
}

fn encrypt(cipher: Cipher, input: &Input) -> Vec<u8> {
    let (key_1, key_2) = input.key.split_at(input.key.len() / 2);
    let first = under_key(cipher, key_2, input.nonce.clone());
    let first = u128::from_le_bytes(first.try_into().unwrap());
    let tweaks = core::iter::successors(Some(first), |&tweak| Some(double(tweak)));

    // Encrypts whole blocks, of which the first has the number `j`.
    let xex = |j: usize, blocks: &[u8]| -> Vec<u8> {
        let mask = |bytes: &[u8]| {
            let masks = tweaks.clone().skip(j).flat_map(u128::to_le_bytes);
            bytes.iter().zip(masks).map(|(a, b)| a ^ b).collect()
        };
        mask(&under_key(cipher, key_1, mask(blocks)))
    };

    let m = input.message.len() / 16;
    let (whole, piece) = input.message.split_at(16 * m);
    let mut output = xex(0, whole);
    if !piece.is_empty() {
        let cc = output.split_off(16 * (m - 1));
        let (last, stolen) = cc.split_at(piece.len());
        output.extend(xex(m, &[piece, stolen].concat()));
        output.extend(last);
    }
    output
}
