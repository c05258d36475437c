//! SubCells, as a circuit on slices and as a table for byte shuffles.
//!
//! The circuit needs no NOT, given an AND-NOT, if slice 3 goes in complemented and slice 1 may come
//! out so. The state therefore keeps slice 3 complemented, and the round keys and constants, which
//! are complemented in slices 1 and 3, put things right for the next round.
//!
//! The test below checks every circuit against the specification's table, on all 16 inputs.

use bitlane_simd::{Aligned, Bits, table};

/// The S-box `GS` of the specification.
const SBOX: [u8; 16] = [1, 10, 4, 12, 6, 15, 3, 9, 2, 13, 11, 7, 5, 0, 8, 14];

/// What [`forward`] and [`inverse`] do to one cell.
pub const TABLES: [Aligned; 2] = {
    let forward = table!(for x in 0..16 => SBOX[x ^ 0b1000] ^ 0b0010);
    let mut inverse = [0; 16];
    let mut x = 0;
    while x < 16 {
        inverse[forward[x] as usize] = x as u8;
        x += 1;
    }
    [Aligned(forward), Aligned(inverse)]
};

/// The S-box in ten gates, six deep. `ones` has every bit set.
///
/// Each gate's output goes through `barrier`, which returns it and may fix the order of the gates.
/// That order computes `y1` before `y3` if `y1_first`, and otherwise after it.
#[inline(always)]
pub fn forward<B: Bits>(
    [x0, x1, x2, not_x3]: [B; 4],
    ones: B,
    barrier: impl Fn(B) -> B,
    y1_first: bool,
) -> [B; 4] {
    let (both, either) = (barrier(x0 & x2), barrier(x0 | x1));
    let t = barrier(x1 ^ both);
    let u = barrier(x2 ^ either);
    let y0 = barrier(u ^ not_x3);
    let not_y1 = if y1_first { barrier(t ^ y0) } else { t ^ y0 };
    let y3 = barrier(x0 ^ barrier(t & (not_x3 ^ ones)));
    let not_y1 = if y1_first { not_y1 } else { barrier(not_y1) };
    let y2 = barrier(u ^ barrier(y3 & (not_y1 ^ ones)));
    [y0, not_y1, y2, y3]
}

/// [`forward`] in six gates of three inputs, three deep.
#[inline(always)]
pub fn forward_ternary<B: Bits>(
    [x0, x1, x2, not_x3]: [B; 4],
    ones: B,
    barrier: impl Fn(B) -> B,
) -> [B; 4] {
    let t = barrier(x1 ^ (x0 & x2));
    let u = barrier(x2 ^ (x0 | x1));
    let not_y1 = barrier(t ^ u ^ not_x3);
    // Without a second barrier LLVM would share `u ^ not_x3`, and `not_y1` would wait for it.
    let u = barrier(u);
    let y3 = barrier(x0 ^ (t & (not_x3 ^ ones)));
    [u ^ not_x3, not_y1, u ^ (y3 & (not_y1 ^ ones)), y3]
}

/// The inverse of [`forward`].
#[inline(always)]
pub fn inverse<B: Bits>([y0, not_y1, y2, y3]: [B; 4], ones: B) -> [B; 4] {
    let t = not_y1 ^ y0;
    let u = y2 ^ (y3 & (not_y1 ^ ones));
    let not_x3 = u ^ y0;
    let x2 = u ^ (y3 | t);
    let x0 = y3 ^ (t & (not_x3 ^ ones));
    [x0, t ^ (x0 & x2), x2, not_x3]
}

/// The gates of [`inverse`] in another order, each followed by `barrier`.
#[inline(always)]
pub fn inverse_in_order<B: Bits>(
    [y0, not_y1, y2, y3]: [B; 4],
    ones: B,
    barrier: impl Fn(B) -> B,
) -> [B; 4] {
    let u = barrier(y2 ^ barrier(y3 & (not_y1 ^ ones)));
    let not_x3 = barrier(u ^ y0);
    let t = barrier(not_y1 ^ y0);
    let either = barrier(y3 | t);
    let x0 = barrier(y3 ^ barrier(t & (not_x3 ^ ones)));
    let x2 = barrier(u ^ either);
    [x0, barrier(t ^ barrier(x0 & x2)), x2, not_x3]
}

#[cfg(test)]
mod tests {
    use super::*;
    use core::{array::from_fn, convert::identity};

    /// Slices whose position `x` holds the cell `cell(x)`.
    fn slices(cell: impl Fn(usize) -> u8) -> [u32; 4] {
        from_fn(|j| (0..32).map(|x| u32::from(cell(x % 16) >> j & 1) << x).sum())
    }

    #[test]
    fn every_circuit_is_the_sbox() {
        let (input, output) = (slices(|x| x as u8 ^ 0b1000), slices(|x| SBOX[x] ^ 0b0010));
        assert_eq!(forward(input, u32::MAX, identity, false), output);
        assert_eq!(forward(input, u32::MAX, identity, true), output);
        assert_eq!(forward_ternary(input, u32::MAX, identity), output);
        assert_eq!(inverse(output, u32::MAX), input);
        assert_eq!(inverse_in_order(output, u32::MAX, identity), input);
    }
}
