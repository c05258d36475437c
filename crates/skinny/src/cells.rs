//! The 16 cells of a block, a byte each. The cell in a row and a column is byte `4 * row + column`.

use bitlane_simd::{Aligned, Block, Isa, table};

/// A block of either size, followed by zeros.
#[inline(always)]
pub fn widen(bytes: &[u8]) -> Block {
    let mut block = Block::default();
    block[..bytes.len()].copy_from_slice(bytes);
    block
}

/// The cells of each widened block. SKINNY-64 has two cells in a byte, the high nibble first.
#[inline(always)]
pub fn to_cells<I: Isa, const BITS: usize>(isa: I, blocks: I::V) -> I::V {
    const TWICE: Aligned = table!(|cell| cell / 2);
    const EVEN: Aligned = table!(|cell| [0x0f, 0][cell % 2]);
    const ODD: Aligned = table!(|cell| [0, 0x0f][cell % 2]);
    if const { BITS == 8 } {
        return blocks;
    }
    let twice = isa.permute(blocks, &TWICE);
    (twice >> 4) & isa.splat(&EVEN) | twice & isa.splat(&ODD)
}

/// The inverse of [`to_cells`]. After a block of 8 bytes come 8 that mean nothing.
#[inline(always)]
pub fn from_cells<I: Isa, const BITS: usize>(isa: I, cells: I::V) -> I::V {
    const EVEN: Aligned = table!(|byte| 2 * byte % 16);
    const ODD: Aligned = table!(|byte| 2 * byte % 16 + 1);
    if const { BITS == 8 } {
        return cells;
    }
    isa.permute(cells << 4, &EVEN) | isa.permute(cells, &ODD)
}
