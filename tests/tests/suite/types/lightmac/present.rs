//! PRESENT-128 (Bogdanov and others, CHES 2007), for the published vectors. Not constant-time.

use bitlane::cipher::consts::{U1, U8, U16};
use bitlane::cipher::{
    Block, BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut,
    Key, KeyInit, KeySizeUser, ParBlocksSizeUser,
};

const SBOX: [u8; 16] = [12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2];

pub struct Present(u128);

fn substitute(byte: u8) -> u8 {
    SBOX[usize::from(byte >> 4)] << 4 | SBOX[usize::from(byte & 15)]
}

fn encrypt(mut key: u128, mut x: u64) -> u64 {
    for round in 1..=31 {
        x ^= (key >> 64) as u64;
        x = u64::from_be_bytes(x.to_be_bytes().map(substitute));
        x = (0..64)
            .map(|b| (x >> b & 1) << (16 * (b % 4) + b / 4))
            .sum();

        let mut bytes = key.rotate_left(61).to_be_bytes();
        bytes[0] = substitute(bytes[0]);
        key = u128::from_be_bytes(bytes) ^ round << 62;
    }
    x ^ (key >> 64) as u64
}

impl KeySizeUser for Present {
    type KeySize = U16;
}

impl KeyInit for Present {
    fn new(key: &Key<Self>) -> Self {
        Self(u128::from_be_bytes(key.0))
    }
}

impl BlockSizeUser for Present {
    type BlockSize = U8;
}

impl ParBlocksSizeUser for Present {
    type ParBlocksSize = U1;
}

impl BlockCipherEncBackend for Present {
    fn encrypt_block(&self, mut block: InOut<'_, '_, Block<Self>>) {
        block.get_out().0 = encrypt(self.0, u64::from_be_bytes(block.get_in().0)).to_be_bytes();
    }
}

impl BlockCipherEncrypt for Present {
    fn encrypt_with_backend(&self, f: impl BlockCipherEncClosure<BlockSize = U8>) {
        f.call(self);
    }
}
