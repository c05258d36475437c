//! GHASH with byte shuffles, on big-endian blocks.
//!
//! The product of a byte and H has sixteen bytes, and each of them is a look-up by the byte's nibbles.
//! So a pair of shuffles finds that byte for all sixteen bytes of a block, and the sixteen results
//! are added, each one byte further along.

use super::field::times_x;
use bitlane_simd::carryless::ShiftInByte;
use bitlane_simd::{Aligned, Block, pointer_barrier, table, unroll, unroll_long};

/// A linear map of bytes, indexed by the low and by the high nibble.
type Map = [Aligned; 2];

/// The product of a byte and x^128, which is 1 + x + x^2 + x^7. Bit 15 stands for x^0.
const fn times_x_128(byte: usize) -> [u8; 2] {
    ((byte << 8 ^ byte << 7 ^ byte << 6 ^ byte << 1) as u16).to_be_bytes()
}

/// The maps that give the two bytes of that product.
const OVERFLOW: [Map; 2] = table!(for i in 0..2 => [
    table!(|low| times_x_128(low)[i]),
    table!(|high| times_x_128(high << 4)[i]),
]);

const NIBBLES: Aligned = table!(|nibble| nibble);

/// Fills `table`, which must hold zeros, with a [`Map`] for each byte of a product with `h`.
#[inline(always)]
pub fn store<S: ShiftInByte>(isa: S, mut h: u128, table: &mut [Aligned]) {
    let maps = &mut table.as_chunks_mut::<2>().0[..16];
    // The top bit of a byte stands for the lowest power of x.
    for bit in (0..8).rev() {
        let has_bit = isa.spread_bit(isa.splat(&NIBBLES), bit % 4);
        for (map, image) in maps.iter_mut().zip(h.to_be_bytes()) {
            let half = &mut map[bit / 4];
            *half = isa.to_aligned(isa.splat(half) ^ has_bit & isa.repeat(image));
        }
        h = times_x(h);
    }
}

#[inline(always)]
fn apply<S: ShiftInByte>(isa: S, map: &Map, [low, high]: [S::V; 2]) -> S::V {
    isa.lookup(&map[0], low) ^ isa.lookup(&map[1], high)
}

/// Continues the hash from `state` over `blocks`, each permuted by `order`.
#[inline(always)]
pub fn absorb<S: ShiftInByte>(
    isa: S,
    table: &[Aligned],
    order: &Aligned,
    mut state: S::V,
    blocks: &[Block],
) -> S::V {
    let maps: &[Map; 16] = &table.as_chunks().0.as_chunks().0[0];
    for block in blocks {
        let maps = pointer_barrier(maps);
        let factor = isa.nibbles(state ^ isa.permute(isa.load_block(block), order));
        let (mut product, mut overflow) = (isa.zero(), isa.zero());
        unroll_long!(for i in 0..16 {
            overflow = isa.shift_in_byte(product, overflow);
            product = isa.shift_in_byte(isa.zero(), product) ^ apply(isa, &maps[15 - i], factor);
        });
        // The overflow has only fifteen bytes, so its product fits a block.
        let overflow = isa.nibbles(overflow);
        let mut reduced = isa.zero();
        unroll!(for i in 0..2 {
            reduced =
                isa.shift_in_byte(isa.zero(), reduced) ^ apply(isa, &OVERFLOW[1 - i], overflow);
        });
        state = product ^ reduced;
    }
    state
}
