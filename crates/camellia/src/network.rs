//! The Feistel network on many blocks, each of whose 16 bytes is held apart from the others.

use crate::definition::{Course, GROUP_KEYS, GROUP_ROUNDS, p_addition};
use bitlane_simd::{Isa, frame, unroll, unroll_rounds};
use core::ops::{BitAnd, BitOr, BitXor};

/// The index of each half in a [`Batch`].
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// The two halves of a batch of blocks, by position.
pub type Batch<S> = [[<S as Slicing>::Byte; 8]; 2];

/// A way to hold one byte of every block of a batch, with the subkeys in a form to match.
pub trait Slicing: Copy {
    /// One byte of every block.
    type Byte: Copy
        + BitAnd<Output = Self::Byte>
        + BitOr<Output = Self::Byte>
        + BitXor<Output = Self::Byte>;

    /// The token whose features the methods need.
    fn features(self) -> impl Isa;

    /// The S-function on the half `SIDE`, after adding the subkey number `key`.
    fn substitute<const SIDE: usize>(self, half: &[Self::Byte; 8], key: usize) -> [Self::Byte; 8];

    /// A byte of one of FL's subkeys, for every block.
    fn layer_key(self, key: usize, position: usize) -> Self::Byte;

    /// `byte << 1 | next >> 7`.
    fn shift_in(self, byte: Self::Byte, next: Self::Byte) -> Self::Byte;
}

/// Runs everything between the whitenings, or undoes it. The halves keep their places.
///
/// The batches take each step in turn, so that one's S-boxes fill the other's wait for P.
#[inline(always)]
pub fn run<S: Slicing>(slicing: S, course: Course, batches: &mut [Batch<S>]) {
    for step in 0..course.subkeys() {
        let key = course.nth(step, course.subkeys());
        for [left, right] in &mut *batches {
            frame!(slicing.features(), {
                match (key % GROUP_KEYS < GROUP_ROUNDS, key % 2) {
                    (true, LEFT) => round::<S, LEFT>(slicing, left, right, key),
                    (true, _) => round::<S, RIGHT>(slicing, right, left, key),
                    (false, LEFT) => fl(slicing, left, key, course.decrypt),
                    (false, _) => fl(slicing, right, key, !course.decrypt),
                }
            });
        }
    }
}

#[inline(always)]
fn round<S: Slicing, const SIDE: usize>(
    slicing: S,
    from: &[S::Byte; 8],
    to: &mut [S::Byte; 8],
    key: usize,
) {
    let mut bytes = slicing.substitute::<SIDE>(from, key);
    unroll_rounds!(for n in 0..16 {
        let (sum, addend) = p_addition(n);
        bytes[sum] = bytes[sum] ^ bytes[addend];
    });
    unroll!(for position in 0..8 {
        to[position] = to[position] ^ bytes[position ^ 4];
    });
}

/// FL, or its inverse, which takes the same two steps the other way round.
#[inline(always)]
fn fl<S: Slicing>(slicing: S, x: &mut [S::Byte; 8], key: usize, inverse: bool) {
    for and_step in [!inverse, inverse] {
        if and_step {
            let mut masked = [x[0]; 4];
            unroll!(for i in 0..4 {
                masked[i] = x[i] & slicing.layer_key(key, i);
            });
            unroll!(for i in 0..4 {
                x[4 + i] = x[4 + i] ^ slicing.shift_in(masked[i], masked[(i + 1) % 4]);
            });
        } else {
            unroll!(for i in 0..4 {
                x[i] = x[i] ^ (x[4 + i] | slicing.layer_key(key, 4 + i));
            });
        }
    }
}
