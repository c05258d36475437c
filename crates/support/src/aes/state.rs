//! Byte orders for `permute`. Byte `4 * column + row` of a block is that cell of the state.

use bitlane_simd::Aligned;

/// Each cell takes the one `rows` further down and `columns + row * skew` further right.
const fn gather(rows: usize, columns: usize, skew: usize) -> Aligned {
    let mut order = [0; 16];
    let mut cell = 0;
    while cell < 16 {
        let (column, row) = (cell / 4, cell % 4);
        order[cell] = (4 * ((column + columns + row * skew) % 4) + (row + rows) % 4) as u8;
        cell += 1;
    }
    Aligned(order)
}

/// ShiftRows, applied 0 to 3 times. Three times is its inverse.
pub const SHIFT_ROWS: [Aligned; 4] = [
    gather(0, 0, 0),
    gather(0, 0, 1),
    gather(0, 0, 2),
    gather(0, 0, 3),
];

/// `ROTATE[rows][columns]`: each cell takes the one that much further down and right.
pub const ROTATE: [[Aligned; 4]; 4] = {
    let mut orders = [[Aligned::ZERO; 4]; 4];
    let mut i = 0;
    while i < 16 {
        orders[i / 4][i % 4] = gather(i / 4, i % 4, 0);
        i += 1;
    }
    orders
};
