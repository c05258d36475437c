//! Blocks: their multiples in GF(2^128), and reading and writing them. Every length is public.

use bitlane_simd::{Block, Block128, Cursors, SMALL_CORE, outline_on_narrow_cores};
use bitlane_support::partial;

#[inline(always)]
pub fn times_3(v: Block128) -> Block128 {
    outline_on_narrow_cores!(v.double() ^ v)
}

#[inline(always)]
pub fn times_7(v: Block128) -> Block128 {
    outline_on_narrow_cores!(times_3(v).double() ^ v)
}

/// XORs each of `blocks` into `sum`.
#[inline(always)]
pub fn add_all(sum: &mut Block128, blocks: &[Block128]) {
    outline_on_narrow_cores!(for &block in blocks {
        *sum ^= block;
    })
}

/// Fills `blocks` from the input, and moves past them.
#[inline(always)]
pub fn read(data: &mut Cursors<'_>, blocks: &mut [Block128]) {
    outline_on_narrow_cores!({
        let len = 16 * blocks.len();
        let (input, _) = Block::slice_as_chunks(&data.input()[..len]);
        for (block, &bytes) in blocks.iter_mut().zip(input) {
            *block = bytes.into();
        }
        data.advance_input(len);
    })
}

/// Writes `blocks` to the output, and moves past them.
#[inline(always)]
pub fn write(data: &mut Cursors<'_>, blocks: &[Block128]) {
    outline_on_narrow_cores!({
        let len = 16 * blocks.len();
        let (output, _) = Block::slice_as_chunks_mut(&mut data.output()[..len]);
        for (&block, bytes) in blocks.iter().zip(output) {
            *bytes = block.into();
        }
        data.advance_output(len);
    })
}

/// Fills up to 16 bytes with the start of `block`.
#[inline(always)]
pub fn store_start(block: Block128, bytes: &mut [u8]) {
    match Block::slice_as_mut_array(bytes) {
        Some(whole) if !SMALL_CORE => *whole = block.into(),
        _ => partial::write(block.to_le(), bytes),
    }
}

/// `first || second`.
#[inline(always)]
pub fn join(first: [u8; 8], second: [u8; 8]) -> Block128 {
    let [low, high] = [u64::from_le_bytes(first), u64::from_le_bytes(second)];
    Block128::from_le(u128::from(low) | u128::from(high) << 64)
}

/// The first 16 bytes of `bytes || block`, for up to 16 `bytes`.
#[inline(always)]
pub fn prepend(bytes: &[u8], block: Block128) -> Block128 {
    match Block::slice_as_array(bytes) {
        Some(whole) if !SMALL_CORE => (*whole).into(),
        _ => {
            Block128::from_le(partial::read(bytes))
                | window(Block128::ZERO, block, 16 - bytes.len())
        }
    }
}

/// The 16 bytes of `first || second` that start at `offset`, which is at most 16.
///
/// It shifts, since a load that spans two recent stores would stall. On a small core it copies, which
/// takes far less code.
#[inline(always)]
pub fn window(first: Block128, second: Block128, offset: usize) -> Block128 {
    outline_on_narrow_cores!(if SMALL_CORE {
        let (both, mut bytes) = ([first.to_bytes(), second.to_bytes()], [0; 16]);
        bytes.copy_from_slice(&both.as_flattened()[offset..][..16]);
        Block128::from_bytes(bytes)
    } else if offset == 16 {
        second
    } else {
        // Two shifts, since one by 128 bits would overflow.
        Block128::from_le(first.to_le() >> (8 * offset) | second.to_le() << 8 << (120 - 8 * offset))
    })
}
