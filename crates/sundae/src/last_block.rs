//! Reading and writing the last block of a string, which has 1 to 16 bytes.
//!
//! In a batch, a branch on each message's length would be mispredicted. So where it can, an access
//! covers the string's last 16 bytes, and shifts. A small core goes byte by byte, and in place: there
//! each value of 128 bits takes much code and stack.

use aead::inout::InOutBuf;
use bitlane_simd::{Block, Block128, Portable, SMALL_CORE, inline_with_vectors, target::WORD_BITS};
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

/// The length of the last block of a string of `len` bytes, which must not be empty.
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

/// XORs the last block into `sum`.
#[inline(always)]
pub fn add(sum: &mut Block128, string: &[u8]) {
    if SMALL_CORE {
        add_bytes(
            sum.as_block_mut(),
            &string[16 * body_blocks(string.len())..],
        );
    } else {
        *sum ^= read(string);
    }
}

/// XORs the byte `80` into `sum`, after a block of `len` bytes, for `len` below 16.
#[inline(always)]
pub fn add_padding(sum: &mut Block128, len: usize) {
    if SMALL_CORE {
        sum.as_block_mut()[len] ^= 0x80;
    } else {
        *sum ^= Block128::from_le(partial::padding(Portable, len));
    }
}

/// XORs `bytes` into the start of `sum`.
#[inline(never)]
pub fn add_bytes(sum: &mut [u8], bytes: &[u8]) {
    for (sum, byte) in sum.iter_mut().zip(bytes) {
        *sum ^= byte;
    }
}

/// XORs the start of `keystream` into the last block.
///
/// Only `in_batch` does a short block go by the string's last 16 bytes. Those overlap the block
/// before, which a single message has only just stored, so the load would stall.
#[inline(always)]
pub fn xor_into(mut string: InOutBuf<'_, '_, u8>, keystream: Block128, in_batch: bool) {
    inline_with_vectors!({
        let (missing, start) = (16 - len(string.len()), 16 * body_blocks(string.len()));
        let in_place = string.get_in().as_ptr() == string.get_out().as_ptr();
        match (
            string.get_in().last_chunk().copied(),
            string.get_out().last_chunk_mut(),
        ) {
            (Some(input), Some(output)) if missing == 0 => {
                *output = (Block128::from_bytes(input) ^ keystream).to_bytes();
            }
            (Some(input), Some(output)) if WORD_BITS == 64 && in_batch && in_place => {
                let shifted = keystream.to_le() << (8 * missing);
                *output = (u128::from_le_bytes(input) ^ shifted).to_le_bytes();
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
