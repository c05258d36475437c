//! The last bytes of a string, as a little-endian integer or in a register. The length is public.
//!
//! An access is two overlapping loads or stores. Copying through a buffer would call
//! `memcpy` and then stall, since a wide load cannot be forwarded from narrow stores. A small core
//! has no such stall, and does copy: there each shift of 128 bits takes much code.
//!
//! AVX-512's masked loads and stores are slower here: on a Zen 5 they wait for accesses to the bytes
//! that they mask off, which hold a tag or the next message.

use bitlane_simd::{
    Aligned, Block, Block128, HAS_VECTORS, Isa, SMALL_CORE, inline_with_vectors, table,
};
use cipher::InOutBuf;

// A row for each length.
static FIRST_BYTES: [Aligned; 17] = table!(for len in 0..17 => table!(|i| 0xff * (i < len) as u8));
static PADDING: [Aligned; 17] = table!(for len in 0..17 => table!(|i| 0x80 * (i == len) as u8));

/// How many blocks of a string come before its last, which has 1 to 16 bytes. Zero if it is empty.
#[inline(always)]
pub const fn body_blocks(len: usize) -> usize {
    len.saturating_sub(1) / 16
}

/// Reads up to 16 bytes; the missing ones are zero.
#[inline(always)]
pub fn read(bytes: &[u8]) -> u128 {
    inline_with_vectors!({
        let len = bytes.len();
        debug_assert!(len <= 16);
        if SMALL_CORE {
            let mut block = [0; 16];
            block[..len].copy_from_slice(bytes);
            u128::from_le_bytes(block)
        } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let (head, tail) = (u64::from_le_bytes(*head), u64::from_le_bytes(*tail));
            u128::from(head) | u128::from(tail) << (8 * (len - 8))
        } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let (head, tail) = (u32::from_le_bytes(*head), u32::from_le_bytes(*tail));
            (u64::from(head) | u64::from(tail) << (8 * (len - 4))).into()
        } else if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let (head, tail) = (u16::from_le_bytes(*head), u16::from_le_bytes(*tail));
            (u32::from(head) | u32::from(tail) << (8 * (len - 2))).into()
        } else {
            bytes.first().map_or(0, |&byte| byte.into())
        }
    })
}

/// Fills up to 16 bytes with the low bytes of `value`.
#[inline(always)]
pub fn write(value: u128, bytes: &mut [u8]) {
    inline_with_vectors!({
        let len = bytes.len();
        debug_assert!(len <= 16);
        if SMALL_CORE {
            bytes.copy_from_slice(&value.to_le_bytes()[..len]);
        } else if len >= 8 {
            bytes[len - 8..].copy_from_slice(&((value >> (8 * (len - 8))) as u64).to_le_bytes());
            bytes[..8].copy_from_slice(&(value as u64).to_le_bytes());
        } else if len >= 4 {
            bytes[len - 4..]
                .copy_from_slice(&((value as u64 >> (8 * (len - 4))) as u32).to_le_bytes());
            bytes[..4].copy_from_slice(&(value as u32).to_le_bytes());
        } else if len >= 2 {
            bytes[len - 2..]
                .copy_from_slice(&((value as u32 >> (8 * (len - 2))) as u16).to_le_bytes());
            bytes[..2].copy_from_slice(&(value as u16).to_le_bytes());
        } else if len == 1 {
            bytes[0] = value as u8;
        }
    })
}

/// Keeps the first `len` bytes of `value`, for `len` below 16.
#[inline(always)]
fn truncate(value: u128, len: usize) -> u128 {
    inline_with_vectors!(value & !(u128::MAX << (8 * len)))
}

/// Appends the byte `80` to a value of `len` bytes, for `len` below 16.
#[inline(always)]
pub fn pad(value: u128, len: usize) -> u128 {
    inline_with_vectors!(value | 0x80 << (8 * len))
}

/// [`read`] into a register of one block.
#[inline(always)]
pub fn load<I: Isa>(isa: I, bytes: &[u8]) -> I::V {
    match Block::slice_as_array(bytes) {
        Some(whole) => isa.load_block(whole),
        None => isa.load_le(read(bytes)),
    }
}

/// [`write()`] from a register of one block.
#[inline(always)]
pub fn store<I: Isa>(isa: I, v: I::V, bytes: &mut [u8]) {
    match Block::slice_as_mut_array(bytes) {
        Some(whole) => *whole = isa.to_block(v),
        None => write(isa.to_le(v), bytes),
    }
}

/// XORs the start of `keystream` into up to 16 bytes. Returns the input.
#[inline(always)]
pub fn add<I: Isa>(isa: I, keystream: I::V, mut bytes: InOutBuf<'_, '_, u8>) -> I::V {
    let input = load(isa, bytes.get_in());
    store(isa, input ^ keystream, bytes.get_out());
    input
}

/// Keeps the first `len` bytes of a register, for `len` up to 16.
#[inline(always)]
pub fn first_bytes<I: Isa>(isa: I, v: I::V, len: usize) -> I::V {
    v & isa.splat(&FIRST_BYTES[len])
}

/// The byte `80` after `len` zeros, or nothing if they are 16.
#[inline(always)]
pub fn padding<I: Isa>(isa: I, len: usize) -> I::V {
    isa.splat(&PADDING[len])
}

/// [`pad`] of the first `len` bytes of `block`, for `len` below 16. Without vectors it shifts, which
/// saves the tables' room.
#[inline(always)]
pub fn truncate_and_pad(block: Block128, len: usize) -> Block128 {
    if HAS_VECTORS {
        block & Block128::from_bytes(FIRST_BYTES[len].0) ^ Block128::from_bytes(PADDING[len].0)
    } else {
        Block128::from_le(pad(truncate(block.to_le(), len), len))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYTES: [u8; 16] = *b"0123456789abcdef";

    #[test]
    fn every_length_reads_and_writes_like_a_copy() {
        for len in 0..=16 {
            let mut expected = [0; 16];
            expected[..len].copy_from_slice(&BYTES[..len]);
            assert_eq!(read(&BYTES[..len]).to_le_bytes(), expected);

            let mut written = [0; 16];
            write(u128::from_le_bytes(BYTES), &mut written[..len]);
            assert_eq!(written, expected);
        }
    }

    #[test]
    fn padding_follows_the_kept_bytes() {
        let padded = pad(truncate(u128::from_le_bytes(BYTES), 3), 3);
        assert_eq!(&padded.to_le_bytes(), b"012\x80\0\0\0\0\0\0\0\0\0\0\0\0");
    }
}
