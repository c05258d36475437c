//! The last block of a string, which has 1 to 16 bytes, and the doubling that marks it.

use aead::inout::InOutBuf;
use bitlane_simd::{Aligned, Block, Isa, table};
use bitlane_support::partial::{self, body_blocks};

/// The bytes in the last block, in a string of `len` bytes that is not empty.
#[inline(always)]
pub fn last_len(len: usize) -> usize {
    len.wrapping_sub(1) % 16 + 1
}

/// The blocks before the last one.
#[inline(always)]
pub fn body(string: &[u8]) -> &[Block] {
    &Block::slice_as_chunks(string).0[..body_blocks(string.len())]
}

/// The blocks before the last one, and the last.
#[inline(always)]
pub fn split_last_inout<'i, 'o>(
    buffer: InOutBuf<'i, 'o, u8>,
) -> (InOutBuf<'i, 'o, Block>, InOutBuf<'i, 'o, u8>) {
    let body_len = 16 * body_blocks(buffer.len());
    let (body, last) = buffer.split_at(body_len);
    (body.into_chunks().0, last)
}

// A row for each length of a block.
static ROTATIONS: [Aligned; 17] = table!(for len in 0..17 => table!(|i| (i + len) % 16));

/// [`partial::load`] of the last block. It reaches back into the block before, since a branch on each
/// message's length would be mispredicted.
#[inline(always)]
pub fn read_last<I: Isa>(isa: I, string: &[u8]) -> I::V {
    let len = last_len(string.len());
    match string.last_chunk::<16>() {
        Some(end) if I::HAS_BYTE_SHUFFLE => {
            let rotated = isa.permute(isa.load_block(end.into()), &ROTATIONS[16 - len]);
            partial::first_bytes(isa, rotated, len)
        }
        _ => partial::load(isa, &string[16 * body_blocks(string.len())..]),
    }
}

/// Adds the start of `v` to the last block, in the manner of [`read_last`].
#[inline(always)]
pub fn add_to_last<I: Isa>(isa: I, v: I::V, string: &mut [u8]) {
    let len = last_len(string.len());
    match string.last_chunk_mut::<16>() {
        Some(end) if I::HAS_BYTE_SHUFFLE => {
            let rotated = isa.permute(partial::first_bytes(isa, v, len), &ROTATIONS[len]);
            *end = isa.to_block(isa.load_block((&*end).into()) ^ rotated).0;
        }
        _ => {
            let start = 16 * body_blocks(string.len());
            partial::add(isa, v, (&mut string[start..]).into());
        }
    }
}

/// Ends a string whose last `len` bytes have been added to `v`: pads and doubles after a short
/// block, and doubles twice after a full one.
#[inline(always)]
pub fn end_string<I: Isa>(isa: I, v: I::V, len: usize) -> I::V {
    static DOUBLINGS: [PowerOfX; 2] = [PowerOfX::times(1), PowerOfX::times(2)];
    let padded = v ^ partial::padding(isa, len);
    if I::HAS_BYTE_SHUFFLE {
        return DOUBLINGS[len / 16].apply(isa, padded);
    }
    let doubled = double(isa.to_le(padded));
    isa.load_le(if len < 16 { doubled } else { double(doubled) })
}

/// One [`PowerOfX`] of a little-endian integer.
#[inline(always)]
fn double(v: u128) -> u128 {
    // By bytes, since LLVM turns three shifts of one byte into a library multiply on AVR.
    let mut bytes = v.rotate_right(8).to_le_bytes();
    for tap in [10, 12, 14] {
        bytes[tap] ^= bytes[15];
    }
    u128::from_le_bytes(bytes)
}

/// Multiplication by a power of x in eight copies of GF(2^16), one for each bit of a byte. The bytes
/// move down, and those that wrap around are also added where the modulus says.
struct PowerOfX {
    rotation: Aligned,
    feedback: Aligned,
    taps: Aligned,
}

impl PowerOfX {
    /// One doubling or two, modulo x^16 + x^5 + x^3 + x + 1. Byte `i` stands for x^(15 - i).
    const fn times(count: usize) -> Self {
        let [mut rotation, mut feedback, mut taps] = [Aligned::ZERO; 3];
        let mut i = 0;
        while i < 16 {
            rotation.0[i] = ((i + count) % 16) as u8;
            let mut wrapped = 0;
            while wrapped < count {
                if let 10 | 12 | 14 = i + (count - 1 - wrapped) {
                    (feedback.0[i], taps.0[i]) = (wrapped as u8, 0xff);
                }
                wrapped += 1;
            }
            i += 1;
        }
        Self {
            rotation,
            feedback,
            taps,
        }
    }

    #[inline(always)]
    fn apply<I: Isa>(&self, isa: I, v: I::V) -> I::V {
        isa.permute(v, &self.rotation) ^ (isa.permute(v, &self.feedback) & isa.splat(&self.taps))
    }
}
