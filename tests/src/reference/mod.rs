//! Naive implementations that follow the specifications line by line and share no code with the
//! library. They are slow and not constant-time. Only encryption is here: the suite checks
//! decryption as its inverse.

pub mod aes;
pub mod camellia;
pub mod chacha20poly1305;
pub mod colm;
pub mod deoxys;
pub mod gcm;
pub mod gift;
pub mod lightmac;
pub mod morus;
pub mod skinny;
pub mod sundae;

type Block = [u8; 16];

fn xor(a: Block, b: Block) -> Block {
    core::array::from_fn(|i| a[i] ^ b[i])
}
