//! ChaCha20's keystream (RFC 8439, sections 2.1 to 2.4), with the state held in four ways.

pub mod batches;
pub mod mixed;
mod rounds;
pub mod rows;
pub mod words;

/// The bytes of keystream for each value of the counter.
pub const BLOCK_LEN: usize = 64;
pub const DOUBLE_ROUNDS: usize = 10;
const CONSTANTS: [u8; 16] = *b"expand 32-byte k";
/// The counter's place among the words of the state.
const COUNTER: usize = 12;

/// What determines a keystream.
#[derive(Clone, Copy)]
pub struct Seed<'a> {
    pub key: &'a [u8; 32],
    /// The number of its first block.
    pub counter: u32,
    pub nonce: &'a [u8; 12],
}

impl Seed<'_> {
    /// The same keystream, without its first `blocks`.
    #[inline(always)]
    pub fn skip(self, blocks: usize) -> Self {
        let counter = self.counter.wrapping_add(blocks as u32);
        Self { counter, ..self }
    }

    /// Word `i` of the state that the first block starts from (section 2.3).
    #[inline(always)]
    pub fn word(self, i: usize) -> u32 {
        u32::from_le_bytes(match i {
            ..4 => CONSTANTS.as_chunks().0[i],
            4..COUNTER => self.key.as_chunks().0[i - 4],
            COUNTER => return self.counter,
            _ => self.nonce.as_chunks().0[i - COUNTER - 1],
        })
    }
}
