//! ChaCha20 by each method, and what the mode needs of one.

mod across;
mod rounds;
mod rows;
#[cfg(test)]
mod tests;
pub mod vectors;
pub mod words;

use crate::Tag;
use aead::inout::InOutBuf;
use bitlane_simd::Block;
use bitlane_support::secret::Zero;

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

/// ChaCha20 and Poly1305 on one instruction set. Call it with the features entered.
pub trait Engine: Copy {
    /// Block 0, and any of the message's keystream that is best computed along with it.
    type Ahead: Zero;

    /// Fills `ahead` for a message of `len` bytes whose first block is number `counter`.
    fn begin(self, seed: Seed<'_>, counter: u32, len: usize, ahead: &mut Self::Ahead);

    /// Poly1305's r and s: the first half of block 0.
    fn one_time_key(ahead: &Self::Ahead) -> &[Block; 2];

    /// Adds the keystream to the message that [`Self::begin`] was told of.
    fn apply_keystream(
        self,
        seed: Seed<'_>,
        counter: u32,
        ahead: &Self::Ahead,
        buffer: InOutBuf<'_, '_, u8>,
    );

    /// [`authenticate`](crate::mode::authenticate), in the form that suits this engine.
    fn authenticate(self, one_time_key: &[Block; 2], ad: &[u8], ciphertext: &[u8]) -> Tag;
}

/// The first two blocks of `bytes`.
#[inline(always)]
fn first_two_blocks(bytes: &[u8]) -> &[Block; 2] {
    &Block::slice_as_chunks(bytes).0.as_chunks().0[0]
}
