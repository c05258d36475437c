//! Reading and writing the last block of a string, which has 1 to 16 bytes.
//!
//! Where it can, an access covers the string's last 16 bytes, and shifts. In a batch, a branch on
//! each message's length would be mispredicted.

use aead::inout::InOutBuf;
use bitlane_simd::{Block, Block128, Portable, inline_with_vectors, target::WORD_BITS};
use bitlane_support::partial::{self, body_blocks};

/// The blocks before the last one.
#[inline(always)]
pub fn body(string: &[u8]) -> &[Block] {
    Block::slice_as_chunks(&string[..string.len().saturating_sub(1)]).0
}

/// [`body`], to be written.
#[inline(always)]
pub fn body_mut<'a>(string: &'a mut InOutBuf<'_, '_, u8>) -> InOutBuf<'a, 'a, Block> {
    let len = string.len().saturating_sub(1);
    string.reborrow().split_at(len).0.into_chunks().0
}

/// The bytes in the last block, in a string of `len` bytes that is not empty.
#[inline(always)]
pub fn len(len: usize) -> usize {
    len.wrapping_sub(1) % 16 + 1
}

/// The last block, filled up with zeros.
#[inline(always)]
pub fn read(string: &[u8]) -> Block128 {
    inline_with_vectors!({
        let missing = 16 - len(string.len());
        match string.last_chunk() {
            Some(&end) if missing == 0 => Block128::from_bytes(end),
            Some(&end) if WORD_BITS == 64 => {
                Block128::from_le(u128::from_le_bytes(end) >> (8 * missing))
            }
            _ => Block128::from_le(partial::read(&string[16 * body_blocks(string.len())..])),
        }
    })
}

/// XORs the start of `keystream` into the last block.
#[inline(always)]
pub fn xor_into(mut string: InOutBuf<'_, '_, u8>, keystream: Block128) {
    inline_with_vectors!({
        let (missing, start) = (16 - len(string.len()), 16 * body_blocks(string.len()));
        let in_place = string.get_in().as_ptr() == string.get_out().as_ptr();
        match (string.get_in().last_chunk().copied(), string.get_out()) {
            (Some(end), output) if missing == 0 => {
                let sum = Block128::from_bytes(end) ^ keystream;
                let at = output.len() - 16;
                output[at..].copy_from_slice(&sum.to_bytes());
            }
            (Some(end), output) if WORD_BITS == 64 && in_place => {
                let sum = u128::from_le_bytes(end) ^ keystream.to_le() << (8 * missing);
                let at = output.len() - 16;
                output[at..].copy_from_slice(&sum.to_le_bytes());
            }
            _ => {
                let sum = partial::read(&string.get_in()[start..]) ^ keystream.to_le();
                partial::write(sum, &mut string.get_out()[start..]);
            }
        }
    })
}

/// Keeps the first `len` bytes of `block`.
#[inline(always)]
pub fn truncate(block: Block128, len: usize) -> Block128 {
    block & Block128::from_le(partial::first_bytes(Portable, u128::MAX, len))
}
