//! The AEAD by each method. Its `crypt` encrypts or decrypts from a counter on, and returns the tag.

mod across;
mod rounds;
mod rows;
#[cfg(test)]
mod tests;
pub mod vectors;
pub mod words;

use bitlane_simd::Block;

/// The bytes of keystream for each value of the counter.
const BLOCK_LEN: usize = 64;
const DOUBLE_ROUNDS: usize = 10;
const CONSTANTS: [u8; 16] = *b"expand 32-byte k";
/// The counter's place among the words of the state.
const COUNTER: usize = 12;

/// What determines a keystream.
#[derive(Clone, Copy)]
pub struct Seed<'a> {
    pub key: &'a [u8; 32],
    pub nonce: &'a [u8; 12],
}

impl Seed<'_> {
    /// The state that block number `counter` starts from.
    #[inline(always)]
    fn state(self, counter: u32) -> [u32; 16] {
        let mut state = [0; 16];
        read_words(&CONSTANTS, &mut state[..4]);
        read_words(self.key, &mut state[4..COUNTER]);
        state[COUNTER] = counter;
        read_words(self.nonce, &mut state[COUNTER + 1..]);
        state
    }
}

#[inline(always)]
fn read_words(bytes: &[u8], words: &mut [u32]) {
    for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
        *word = u32::from_le_bytes(*bytes);
    }
}

/// The first two blocks of `bytes`.
#[inline(always)]
fn first_two_blocks(bytes: &[u8]) -> &[Block; 2] {
    &Block::slice_as_chunks(bytes).0.as_chunks().0[0]
}
