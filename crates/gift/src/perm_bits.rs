//! PermBits, fixsliced (Adomnicai, Najm and Peyrin, TCHES 2020). All of this runs at compile time.
//!
//! The S-box does not care in what order the cells are stored. So slice 3 stays where it is, and
//! the other three *move* to line up with it. The order of the cells is then a *layout* that
//! changes with each round and repeats after a few *phases*. In it, the moves are little more
//! than rotations.

use bitlane_simd::table;

/// Entry `p` is the position to which the bit at position `p` goes.
pub type Permutation = [usize; 32];

/// The phases of GIFT-128. Tables have as many rows, and GIFT-64 leaves the last unused.
pub const MAX_PHASES: usize = 5;

/// Where PermBits sends the bits of `slice`, in a cipher whose blocks have `cells` cells.
const fn perm_bits(cells: usize, slice: usize) -> Permutation {
    let blocks = 32 / cells;
    table!(for p in 0..32 => {
        let (cell, block) = (p / blocks, p % blocks);
        (cell / 4 + cells / 4 * ((slice + 3 * cell) % 4)) * blocks + block
    })
}

const fn inverse(permutation: Permutation) -> Permutation {
    let mut inverse = [0; 32];
    let mut p = 0;
    while p < 32 {
        inverse[permutation[p]] = p;
        p += 1;
    }
    inverse
}

const fn then(first: Permutation, second: Permutation) -> Permutation {
    table!(for p in 0..32 => second[first[p]])
}

/// Where each cell is stored on entry to `round`.
const fn layout(cells: usize, round: usize) -> Permutation {
    const LAYOUTS: [[Permutation; MAX_PHASES + 1]; 2] = table!(for size in 0..2 => {
        let step = inverse(perm_bits(16 << size, 3));
        let mut layout = table!(for p in 0..32 => p);
        table!(for round in 0..MAX_PHASES + 1 => {
            if round > 0 {
                layout = then(layout, step);
            }
            layout
        })
    });
    LAYOUTS[cells / 32][round]
}

/// What is left of PermBits for `slice` in `phase`, or its inverse.
pub const fn movement(cells: usize, phase: usize, slice: usize, undo: bool) -> Permutation {
    let plain = then(inverse(layout(cells, phase)), perm_bits(cells, slice));
    let movement = then(plain, layout(cells, phase + 1));
    if undo { inverse(movement) } else { movement }
}

/// Where the bits of a round key go, to meet the state at the end of `phase`. GIFT-64's key starts
/// with a copy for each block, in the halves of the word.
pub const fn key_layout(cells: usize, phase: usize) -> Permutation {
    let interleave = table!(for p in 0..32 => p % cells * (32 / cells) + p / cells);
    then(interleave, layout(cells, phase + 1))
}
