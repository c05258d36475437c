//! The rounds on 32-bit planes for AVR, whose registers hold the circuit only a byte at a time.
//!
//! Each byte of a plane is a row. The state stays in memory, and each step is a function of its own,
//! since only the first 64 bytes of a frame are quick to reach.

use super::sub_bytes;
use bitlane_simd::unroll;

type Plane = [u8; 4];
type State = [Plane; 8];

/// [`Slicing::forwards`](super::Slicing::forwards).
#[inline(always)]
pub fn forwards(
    planes: [u32; 8],
    rounds: usize,
    last_mix: usize,
    round_key: impl Fn(usize) -> [u32; 8],
) -> [u32; 8] {
    let mut state = planes.map(u32::to_le_bytes);
    for round in 0..rounds + 1 {
        if round > 0 {
            for row in 0..4 {
                substitute_row(&mut state, row);
            }
        }
        match round % 4 {
            _ if round == 0 || round > last_mix => {}
            0 => mix_columns::<0>(&mut state),
            1 => mix_columns::<1>(&mut state),
            2 => mix_columns::<2>(&mut state),
            _ => mix_columns::<3>(&mut state),
        }
        add_key(&mut state, round, &round_key);
    }
    state.map(u32::from_le_bytes)
}

#[inline(never)]
fn add_key(state: &mut State, round: usize, round_key: &impl Fn(usize) -> [u32; 8]) {
    let key = round_key(round);
    unroll!(for bit in 0..8 {
        state[bit] = (u32::from_le_bytes(state[bit]) ^ key[bit]).to_le_bytes();
    });
}

#[inline(never)]
fn substitute_row(state: &mut State, row: usize) {
    let mut bytes = [0; 8];
    unroll!(for bit in 0..8 {
        bytes[bit] = state[bit][row % 4];
    });
    bytes = sub_bytes(bytes);
    unroll!(for bit in 0..8 {
        state[bit][row % 4] = bytes[bit];
    });
}

/// A plane at a time. Doubling moves each sum of a pair one plane up, and the top one to 0, 1, 3 and 4.
#[inline(never)]
fn mix_columns<const ROUND: u32>(state: &mut State) {
    let top = xor(state[7], down_column::<ROUND>(state[7], 1));
    let mut pairs = [0; 4];
    unroll!(for bit in 0..8 {
        let next = down_column::<ROUND>(state[bit], 1);
        let mut below = core::mem::replace(&mut pairs, xor(state[bit], next));
        if matches!(bit, 0 | 1 | 3 | 4) {
            below = xor(below, top);
        }
        let mixed = xor(xor(below, next), down_column::<ROUND>(pairs, 2));
        unroll!(for row in 0..4 {
            state[bit][row] = mixed[row];
        });
    });
}

/// In the layout of `ROUND`, each cell takes the one `rows` (1 or 2) further down its column.
#[inline(always)]
fn down_column<const ROUND: u32>(plane: Plane, rows: usize) -> Plane {
    let [a, b, c, d] = plane;
    let [a, b, c, d] = if rows == 1 {
        [b, c, d, a]
    } else {
        [c, d, a, b]
    };
    let rotate = |row: u8| row.rotate_right(2 * ROUND * rows as u32);
    [rotate(a), rotate(b), rotate(c), rotate(d)]
}

#[inline(always)]
fn xor(a: Plane, b: Plane) -> Plane {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]]
}
