//! Between blocks and row planes in vectors.
//!
//! A batch is 32 registers of blocks. In a plane, each 32-bit word holds a row of eight blocks, with a
//! byte for each column.

use super::row_steps::Rows;
use bitlane_simd::planes::transpose_registers;
use bitlane_simd::registers::{load_padded, store_truncated};
use bitlane_simd::{Aligned, Shuffle, enter, frame, outline, table, unroll};

/// Turns up to a batch of `bytes` into row planes. Zeros stand in for missing blocks.
#[inline(always)]
pub fn pack<I: Shuffle, const BITS: usize>(isa: I, bytes: &[u8], rows: &mut Rows<I::V, BITS>) {
    const ZIP_CELLS: Aligned = table!(|cell| cell / 2 + cell % 2 * 8);
    outline!(isa, {
        // First each quarter of the batch gets planes of its own, with a byte for each cell.
        for (i, quarters) in rows.chunks_exact_mut(8 / BITS).enumerate() {
            let start = bytes.len().min(8 * 16 * I::BLOCKS * i);
            let planes = load_planes(isa, &bytes[start..]);
            unroll!(for bit in 0..BITS {
                if const { BITS == 8 } {
                    quarters[0][bit] = planes[bit];
                } else {
                    // The high nibbles are the even cells, of two blocks side by side.
                    let [first, second] = isa.zip64(planes[bit % 4 + 4], planes[bit]);
                    quarters[0][bit] = isa.shuffle_bytes(first, &ZIP_CELLS);
                    quarters[1][bit] = isa.shuffle_bytes(second, &ZIP_CELLS);
                }
            });
        }
        frame!(isa, transpose_rows(isa, rows));
    });
}

/// The inverse of [`pack`], for as much of a batch as `bytes` has room for.
#[inline(always)]
pub fn unpack<I: Shuffle, const BITS: usize>(
    isa: I,
    rows: &mut Rows<I::V, BITS>,
    bytes: &mut [u8],
) {
    const UNZIP_CELLS: Aligned = table!(|byte| byte % 8 * 2 + byte / 8);
    outline!(isa, {
        frame!(isa, transpose_rows(isa, rows));
        for (i, quarters) in rows.chunks_exact(8 / BITS).enumerate() {
            let mut planes = [isa.zero(); 8];
            unroll!(for bit in 0..BITS {
                if const { BITS == 8 } {
                    planes[bit] = quarters[0][bit];
                } else {
                    let first = isa.shuffle_bytes(quarters[0][bit], &UNZIP_CELLS);
                    let second = isa.shuffle_bytes(quarters[1][bit], &UNZIP_CELLS);
                    [planes[bit % 4 + 4], planes[bit]] = isa.zip64(first, second);
                }
            });
            let start = bytes.len().min(8 * 16 * I::BLOCKS * i);
            store_planes(isa, planes, &mut bytes[start..]);
        }
    });
}

/// The bit planes of eight registers of `bytes`. With `enter!`, both sizes of cell share this code.
#[inline(always)]
fn load_planes<I: Shuffle>(isa: I, bytes: &[u8]) -> [I::V; 8] {
    enter!(isa, transpose_registers(isa, load_padded(isa, bytes)))
}

/// The inverse of [`load_planes`].
#[inline(always)]
fn store_planes<I: Shuffle>(isa: I, planes: [I::V; 8], bytes: &mut [u8]) {
    enter!(
        isa,
        store_truncated(isa, transpose_registers(isa, planes), bytes)
    );
}

/// Converts between four quarters of the batch and four rows of all of it.
#[inline(always)]
fn transpose_rows<I: Shuffle, const BITS: usize>(isa: I, [a, b, c, d]: &mut Rows<I::V, BITS>) {
    for bit in 0..BITS {
        [a[bit], b[bit], c[bit], d[bit]] = isa.transpose_words([a[bit], b[bit], c[bit], d[bit]]);
    }
}
