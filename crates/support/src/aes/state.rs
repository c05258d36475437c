//! Byte orders for `permute`. Byte `4 * column + row` of a block is that cell of the state.

use bitlane_simd::{Aligned, table};

/// Each cell takes the one `rows` further down and `columns + row * skew` further right.
const fn gather(rows: usize, columns: usize, skew: usize) -> Aligned {
    table!(|cell| {
        let (column, row) = (cell / 4, cell % 4);
        4 * ((column + columns + row * skew) % 4) + (row + rows) % 4
    })
}

/// ShiftRows, applied 0 to 3 times. Three times is its inverse.
pub const SHIFT_ROWS: [Aligned; 4] = table!(for times in 0..4 => gather(0, 0, times));

/// `ROTATE[rows][columns]`: each cell takes the one that much further down and right.
pub const ROTATE: [[Aligned; 4]; 4] =
    table!(for rows in 0..4 => table!(for columns in 0..4 => gather(rows, columns, 0)));
