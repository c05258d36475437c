//! One block in four integers, a row in each. The rows become bit planes only for the S-box.

use crate::cells::{from_cells, to_cells, widen};
use crate::sub_cells::{offset, substitute};
use crate::tweakey::{PERIOD, TWEAK_CELLS, Tweakey};
use bitlane_simd::planes::swap_move;
use bitlane_simd::registers::xor;
use bitlane_simd::{Direction, Isa, Portable, unroll};
use cipher::InOut;
use cipher::array::{Array, ArraySize};

/// Transforms the block that is number `index` of its call.
#[inline(never)]
pub fn transform<D: Direction, N: ArraySize, const BITS: usize>(
    tweakey: &Tweakey<'_>,
    index: usize,
    mut block: InOut<'_, '_, Array<u8, N>>,
) {
    let tweak = tweakey.tweak(index);
    let cells = to_cells::<_, BITS>(Portable, Portable.load_block(&widen(block.get_in())));
    let mut rows = to_rows(&cells.to_le_bytes());

    let rounds = tweakey.round_keys.len();
    for step in 0..rounds {
        let round = if D::DECRYPT { rounds - 1 - step } else { step };
        // `sub_cells` leaves the S-box's offset to be added here.
        let offsets = [u32::from_ne_bytes([const { offset(BITS) }; 4]); 4];
        let mut key = xor(to_rows(&tweakey.round_keys[round].0), offsets);
        if tweakey.is_tweaked::<BITS>() {
            unroll!(for cell in 0..8 {
                let source = usize::from(TWEAK_CELLS[round % PERIOD].0[cell] % 16);
                key[cell / 4] ^= u32::from(tweak[source]) << (cell % 4 * 8);
            });
        }
        // The XORs of rows are MixColumns and its inverse.
        rows = if const { D::DECRYPT } {
            let [a, b, c, d] = rows;
            let shifted = shift_rows::<D>([b, b ^ c ^ d, b ^ d, a ^ d]);
            sub_cells::<D, BITS>(xor(shifted, key))
        } else {
            let [a, b, c, d] = shift_rows::<D>(xor(sub_cells::<D, BITS>(rows), key));
            [a ^ c ^ d, a, b ^ c, a ^ c]
        };
    }

    let cells = rows
        .iter()
        .rfold(0, |sum, &row| sum << 32 | u128::from(row));
    let bytes = from_cells::<_, BITS>(Portable, cells).to_le_bytes();
    block.get_out().copy_from_slice(&bytes[..N::USIZE]);
}

#[inline(always)]
fn to_rows(cells: &[u8; 16]) -> [u32; 4] {
    let mut rows = [0; 4];
    unroll!(for row in 0..4 {
        rows[row] = u32::from_le_bytes(cells.as_chunks().0[row]);
    });
    rows
}

#[inline(always)]
fn shift_rows<D: Direction>([a, b, c, d]: [u32; 4]) -> [u32; 4] {
    // Column 0 is the lowest byte, so a cell moves right when the bits rotate left.
    let cell = if D::DECRYPT { 24 } else { 8 };
    [
        a,
        b.rotate_left(cell),
        c.rotate_left(16),
        d.rotate_right(cell),
    ]
}

#[inline(always)]
fn sub_cells<D: Direction, const BITS: usize>(rows: [u32; 4]) -> [u32; 4] {
    const LOW: u32 = 0x0f0f_0f0f;
    // After the transposition, word `i` has plane `i` in its low nibbles, and plane `i + 4` in its high ones.
    let mut words = transpose_nibbles(rows);
    let mut planes = [0; BITS];
    unroll!(for bit in 0..BITS {
        planes[bit] = words[bit % 4] >> (bit / 4 * 4);
    });
    planes = substitute::<D, _, BITS>(planes, false, |plane| plane);
    unroll!(for bit in 0..BITS {
        if bit < 4 {
            words[bit % 4] = planes[bit] & LOW;
        } else {
            words[bit % 4] |= (planes[bit] & LOW) << 4;
        }
    });
    transpose_nibbles(words)
}

/// In each nibble position, bit `j` of word `i` becomes bit `i` of word `j`.
#[inline(always)]
fn transpose_nibbles([a, b, c, d]: [u32; 4]) -> [u32; 4] {
    let ((a, b), (c, d)) = (
        swap_move(a, b, 1, 0x5555_5555),
        swap_move(c, d, 1, 0x5555_5555),
    );
    let ((a, c), (b, d)) = (
        swap_move(a, c, 2, 0x3333_3333),
        swap_move(b, d, 2, 0x3333_3333),
    );
    [a, b, c, d]
}
