//! Into and out of the sliced form, with the whitening.

use bitlane_simd::bytewise::Bytewise;
use bitlane_simd::{Aligned, Block, enter, table, unroll, unroll_long};
use bitlane_support::seam::{Counter, Width};
use cipher::{Array, InOutBuf};

/// Byte `i` of register `j` trades places with byte `j` of register `i`, for 16 registers. That is
/// four interleavings, of which three need only eight registers at a time.
#[inline(always)]
fn transpose<B: Bytewise>(isa: B, register: impl Fn(usize) -> B::V) -> [B::V; 16] {
    let mut even_and_odd = [[isa.zero(); 8]; 2];
    unroll!(for parity in 0..2 {
        let eight = &mut even_and_odd[parity];
        unroll!(for i in 0..8 {
            eight[i] = register(2 * i + parity);
        });
        unroll!(for _pass in 0..3 {
            *eight = interleave(isa, *eight);
        });
        unroll!(for i in 0..8 {
            eight[i] = isa.value_barrier(eight[i]);
        });
    });
    let ([even, odd], mut transposed) = (even_and_odd, [isa.zero(); 16]);
    unroll!(for i in 0..8 {
        [transposed[2 * i], transposed[2 * i + 1]] = isa.zip8(even[i], odd[i]);
    });
    transposed
}

/// Interleaves the bytes of the first four registers with those of the last four.
#[inline(always)]
fn interleave<B: Bytewise>(isa: B, registers: [B::V; 8]) -> [B::V; 8] {
    enter!(isa, {
        let mut zipped = registers;
        unroll!(for i in 0..4 {
            [zipped[2 * i], zipped[2 * i + 1]] = isa.zip8(registers[i], registers[4 + i]);
        });
        zipped
    })
}

/// Slices a batch of blocks.
#[inline(always)]
pub fn slice<B: Bytewise>(isa: B, blocks: &[Block], whitening: &Aligned) -> [B::V; 16] {
    let (blocks, whitening) = (&blocks[..16 * B::BLOCKS], isa.splat(whitening));
    transpose(
        isa,
        #[inline(always)]
        |i| isa.load(&blocks[i * B::BLOCKS..]) ^ whitening,
    )
}

/// Writes a batch of blocks from their bytes `byte(0..16)`, or adds them to the input.
#[inline(always)]
pub fn unslice<B: Bytewise>(
    isa: B,
    byte: impl Fn(usize) -> B::V,
    whitening: &Aligned,
    add: bool,
    blocks: InOutBuf<'_, '_, Block>,
) {
    let (mut blocks, whitening) = (blocks.split_at(16 * B::BLOCKS).0, isa.splat(whitening));
    let registers = transpose(isa, byte);
    unroll_long!(for i in 0..16 {
        let mut output = registers[i] ^ whitening;
        if add {
            output ^= isa.load(&blocks.get_in()[i * B::BLOCKS..]);
        }
        isa.store(output, &mut blocks.get_out()[i * B::BLOCKS..]);
    });
}

/// What [`slice()`] would make of a batch of counter blocks, without a branch on the counter.
///
/// The last byte carries at most once in a batch. So the other bytes of each block are those of
/// `counter` if it has not yet `carried`, and otherwise those of `counter + 256`.
#[inline(always)]
pub fn slice_counters<B: Bytewise>(isa: B, counter: Counter, whitening: &Aligned) -> [B::V; 16] {
    // The number of the block that each byte of a register belongs to.
    let steps = const { table!(for lane in 0..4 => Array(table!(|i| i * B::BLOCKS + lane).0)) };
    let first = isa.load_be(counter.value);
    let change = first ^ isa.load_be(counter.plus(256).value);
    let whitened = first ^ isa.splat(whitening);

    let start = isa.permute(first, &Aligned([15; 16]));
    let last_change = start ^ isa.add_bytes(start, isa.load(&steps));
    // A step is under 128, so the last byte has carried if its top bit went from 1 to 0.
    let carried = isa.spread_bit(start & last_change, 7);
    let mut sliced = [isa.zero(); 16];
    unroll_long!(for i in 0..16 {
        sliced[i] = isa.shuffle_bytes(whitened, &Aligned([i as u8; 16]));
    });
    sliced[15] ^= last_change;
    unroll!(for i in 0..3 {
        sliced[12 + i] ^= isa.shuffle_bytes(change, &Aligned([12 + i as u8; 16])) & carried;
    });
    if counter.width == Width::Bits128 {
        unroll_long!(for i in 0..12 {
            sliced[i] ^= isa.shuffle_bytes(change, &Aligned([i as u8; 16])) & carried;
        });
    }
    sliced
}

/// Puts `block` in the last place of a sliced batch.
#[inline(always)]
pub fn replace_last<B: Bytewise>(isa: B, sliced: &mut [B::V], block: &Block, whitening: &Aligned) {
    let last_byte = const {
        let mut blocks: [Block; 4] = [Array([0; 16]); 4];
        blocks[B::BLOCKS - 1].0[15] = 0xff;
        blocks
    };
    let whitened = isa.load_block(block) ^ isa.splat(whitening);
    let mask = isa.load(&last_byte);
    unroll_long!(for i in 0..16 {
        let byte = isa.shuffle_bytes(whitened, &Aligned([i as u8; 16]));
        sliced[i] ^= (sliced[i] ^ byte) & mask;
    });
}
