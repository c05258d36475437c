//! Naive implementations that follow the specifications line by line and share no code with the
//! library. They are slow and not constant-time. The suite checks decryption as the inverse of
//! encryption, so only a type that cannot encrypt has its decryption here.

pub mod aes;
pub mod camellia;
pub mod chacha20poly1305;
pub mod colm;
pub mod ctr;
pub mod deoxys;
pub mod gcm;
pub mod gcm_siv;
pub mod gift;
pub mod lightmac;
pub mod morus;
pub mod ocb;
pub mod skinny;
pub mod sundae;
pub mod xts;

use alloc::vec::Vec;

use crate::Input;

type Block = [u8; 16];

fn xor(a: Block, b: Block) -> Block {
    core::array::from_fn(|i| a[i] ^ b[i])
}

/// The reference of a block cipher.
type Cipher = fn(&Input) -> Vec<u8>;

/// Each of `blocks`, encrypted under `key`.
fn under_key(cipher: Cipher, key: &[u8], blocks: Vec<u8>) -> Vec<u8> {
    cipher(&Input {
        key: key.to_vec(),
        message: blocks,
        ..Input::default()
    })
}

/// The product with x, modulo x^128 + x^7 + x^2 + x + 1.
fn double(v: u128) -> u128 {
    v << 1 ^ if v >> 127 == 1 { 0x87 } else { 0 }
}

/// As a big-endian integer: a whole block as it is, and a shorter one with a one bit and zeros.
fn pad(piece: &[u8]) -> u128 {
    let byte = |i: usize| piece.get(i).copied();
    let padding = |i| if i == piece.len() { 0x80 } else { 0 };
    u128::from_be_bytes(core::array::from_fn(|i| byte(i).unwrap_or(padding(i))))
}
