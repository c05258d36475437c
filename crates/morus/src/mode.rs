//! A message's way through the state: initialisation, associated data, text and finalisation.

use crate::{Nonce, Tag, backend::Rows, state::State};
use aead::inout::InOutBuf;
use bitlane_simd::Block;
use bitlane_support::{authenticated::Call, partial};

/// The Fibonacci numbers modulo 256.
const CONSTANTS: [u8; 32] = {
    let mut bytes = [0; 32];
    bytes[1] = 1;
    let mut i = 2;
    while i < 32 {
        bytes[i] = u8::wrapping_add(bytes[i - 1], bytes[i - 2]);
        i += 1;
    }
    bytes
};

pub struct Message<'a> {
    pub call: Call,
    pub key: &'a [u8; 32],
    pub nonce: &'a Nonce,
    pub ad: &'a [u8],
    pub buffer: InOutBuf<'a, 'a, u8>,
}

impl Message<'_> {
    /// Encrypts or decrypts the buffer, and returns the tag.
    #[inline(always)]
    pub fn crypt<R: Rows>(self, rows: R) -> Tag {
        let len = self.buffer.len();
        let mut state = State::initialise(rows, self.key, self.nonce);
        state.absorb(self.ad);

        let (whole, rest) = self.buffer.split_at(len - len % (16 * R::BLOCKS));
        match self.call {
            Call::Seal => state.crypt_whole(Call::Seal, whole.into_chunks().0),
            Call::Open => state.crypt_whole(Call::Open, whole.into_chunks().0),
        }
        if !rest.is_empty() {
            state.crypt_rest(self.call, rest);
        }
        state.finalise(self.ad.len() as u64, len as u64)
    }
}

impl<R: Rows> State<R> {
    #[inline(always)]
    fn initialise(rows: R, key: &[u8; 32], nonce: &Nonce) -> Self {
        let key = rows.load(Block::slice_as_chunks(key).0);
        let nonce = rows.load(&[*nonce, Block::default()]);
        let (zeros, ones) = (rows.join([0; 2]), rows.join([u128::MAX; 2]));
        let constants = Block::slice_as_chunks(&CONSTANTS).0;
        let [s3, s4] = match R::BLOCKS {
            1 => [rows.load(constants), rows.load(&constants[1..])],
            _ => [zeros, rows.load(constants)],
        };
        let s = [nonce, key, ones, s3, s4];
        let mut state = Self { rows, s };
        for _ in 0..16 {
            state.update(zeros);
        }
        state.s[1] ^= key;
        state
    }

    #[inline(always)]
    fn absorb(&mut self, ad: &[u8]) {
        let (whole, rest) = ad.split_at(ad.len() - ad.len() % (16 * R::BLOCKS));
        for blocks in Block::slice_as_chunks(whole).0.chunks_exact(R::BLOCKS) {
            self.update(self.rows.load(blocks));
        }
        if !rest.is_empty() {
            self.update(load_padded(self.rows, rest));
        }
    }

    #[inline(always)]
    fn crypt_whole(&mut self, call: Call, mut blocks: InOutBuf<'_, '_, Block>) {
        while blocks.len() >= R::BLOCKS {
            let (mut row, rest) = blocks.split_at(R::BLOCKS);
            let input = self.rows.load(row.get_in());
            let output = self.add_keystream(input);
            self.rows.store(output, row.get_out());
            self.update(match call {
                Call::Seal => input,
                Call::Open => output,
            });
            blocks = rest;
        }
    }

    /// Less than a row.
    #[inline(always)]
    fn crypt_rest(&mut self, call: Call, mut bytes: InOutBuf<'_, '_, u8>) {
        let (rows, len) = (self.rows, bytes.len());
        let input = load_padded(rows, bytes.get_in());
        let output = self.add_keystream(input);

        let [low, high] = rows.split(output);
        let (first, second) = bytes.get_out().split_at_mut(len.min(16));
        partial::write(low, first);
        partial::write(high, second);
        self.update(match call {
            Call::Seal => input,
            // Past the end of the message, the output holds keystream where the padding belongs.
            Call::Open => output & load_padded(rows, &[0xff; 32][..len]),
        });
    }

    #[inline(always)]
    fn finalise(mut self, ad_len: u64, len: u64) -> Tag {
        let bits = u128::from(len << 3) << 64 | u128::from(ad_len << 3);
        let lengths = self.rows.join([bits, 0]);
        self.s[4] ^= self.s[0];
        for _ in 0..10 {
            self.update(lengths);
        }
        let keystream = self.add_keystream(self.rows.join([0; 2]));
        self.rows.split(keystream)[0].to_le_bytes().into()
    }
}

/// Less than a row, and then zeros.
#[inline(always)]
fn load_padded<R: Rows>(rows: R, bytes: &[u8]) -> R::Row {
    match bytes.split_first_chunk() {
        Some((first, rest)) if R::BLOCKS == 2 => {
            rows.join([u128::from_le_bytes(*first), partial::read(rest)])
        }
        _ => rows.join([partial::read(bytes), 0]),
    }
}
