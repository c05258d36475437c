//! The Feistel network on many blocks, each of whose 16 bytes is held apart from the others.

use crate::definition::{Course, GROUP_ROUNDS, p_addition};
use bitlane_simd::{Isa, frame, unroll, unroll_long};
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

    /// The function [`round`], which an implementation may keep out of line.
    #[inline(always)]
    fn round<const SIDE: usize>(
        self,
        from: &[Self::Byte; 8],
        to: &mut [Self::Byte; 8],
        key: usize,
    ) {
        frame!(self.features(), round::<Self, SIDE>(self, from, to, key));
    }

    /// The function [`fl`], likewise.
    #[inline(always)]
    fn fl(self, half: &mut [Self::Byte; 8], key: usize, inverse: bool) {
        frame!(self.features(), fl(self, half, key, inverse));
    }
}

/// Runs everything between the whitenings, or undoes it. The halves keep their places.
#[inline(always)]
pub fn run<S: Slicing>(slicing: S, course: Course, batches: &mut [Batch<S>]) {
    if course.decrypt {
        run_towards::<S, true>(slicing, course.groups, batches);
    } else {
        run_towards::<S, false>(slicing, course.groups, batches);
    }
}

/// The batches take each step in turn, so that one's S-boxes fill the other's wait for P.
#[inline(always)]
fn run_towards<S: Slicing, const DECRYPT: bool>(
    slicing: S,
    groups: usize,
    batches: &mut [Batch<S>],
) {
    let course = Course {
        decrypt: DECRYPT,
        groups,
    };
    let mut keys = (0..course.subkeys() / 2).map(|pair| 2 * course.nth(pair, course.subkeys() / 2));
    loop {
        for key in keys.by_ref().take(GROUP_ROUNDS / 2) {
            unroll!(for step in 0..2 {
                for [left, right] in &mut *batches {
                    match course.nth(step, 2) {
                        LEFT => slicing.round::<LEFT>(left, right, key),
                        _ => slicing.round::<RIGHT>(right, left, key + 1),
                    }
                }
            });
        }
        let Some(key) = keys.next() else { return };
        for [left, right] in &mut *batches {
            slicing.fl(left, key, DECRYPT);
            slicing.fl(right, key + 1, !DECRYPT);
        }
    }
}

/// Adds F of one half to the other.
#[inline(always)]
pub fn round<S: Slicing, const SIDE: usize>(
    slicing: S,
    from: &[S::Byte; 8],
    to: &mut [S::Byte; 8],
    key: usize,
) {
    let mut bytes = slicing.substitute::<SIDE>(from, key);
    unroll_long!(for n in 0..16 {
        let (sum, addend) = p_addition(n);
        bytes[sum] = bytes[sum] ^ bytes[addend];
    });
    unroll!(for position in 0..8 {
        to[position] = to[position] ^ bytes[position ^ 4];
    });
}

/// FL, or its inverse, which takes the same two steps the other way round.
#[inline(always)]
pub fn fl<S: Slicing>(slicing: S, x: &mut [S::Byte; 8], key: usize, inverse: bool) {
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
