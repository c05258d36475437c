//! Additions, rotations and products in lanes of 32 or 64 bits, little-endian.

use crate::Bits;

/// A vector, seen as numbers. Counts are public, and constants once inlined.
pub trait Arithmetic: Bits {
    /// The low 32 bits of each 64-bit lane, held as the multiplier takes them.
    type Factor: Copy;

    /// Adds 32-bit lanes, wrapping.
    fn add32(self, other: Self) -> Self;

    /// Adds 64-bit lanes, wrapping.
    fn add64(self, other: Self) -> Self;

    /// Shifts each 64-bit lane left by `count`, or right if that is negative.
    fn shift64(self, count: i32) -> Self;

    /// Rotates each 32-bit lane left by 1 to 31 bits.
    fn rotate32<const BITS: i32>(self) -> Self;

    /// Rotates each 64-bit lane left by 1 to 63 bits.
    fn rotate64<const BITS: i32>(self) -> Self;

    /// Within each block, 32-bit lane `i` moves to lane `(i + places) % 4`.
    fn rotate_lanes32(self, places: usize) -> Self;

    /// Across the whole register, 64-bit lane `i` moves to lane `i + places`, wrapping around.
    fn rotate_lanes64(self, places: usize) -> Self;

    /// Drops the high half of each 64-bit lane.
    fn factor(self) -> Self::Factor;

    /// Adds the whole product of `a` and `b` to each 64-bit lane, wrapping.
    fn add_product(self, a: Self::Factor, b: Self::Factor) -> Self;

    /// The first block of each of four registers, then the second of each, and so on.
    fn unzip_blocks(registers: [Self; 4]) -> [Self; 4];
}
