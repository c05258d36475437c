//! The Feistel network on many blocks, each of whose 16 bytes is held apart from the others.

use crate::definition::{GROUP_ROUNDS, LEFT, RIGHT, Rounds, p_addition};
use bitlane_simd::{Block, Isa, frame, unroll, unroll_long};
use bitlane_support::seam::Counter;
use core::ops::{BitAnd, BitOr, BitXor};

/// What a run of batches encrypts in counter mode.
pub struct Counters {
    pub first: Counter,
    /// A block that takes the place of the last counter block.
    pub last: Option<Block>,
}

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

/// Runs everything between the whitenings, or undoes it. The halves keep their places, so a round
/// whose subkey has an even index always reads the left half.
///
/// The batches alternate round by round, so that the S-boxes of one run while the other waits for P.
#[inline(always)]
pub fn run<S: Slicing>(slicing: S, rounds: Rounds, batches: &mut [Batch<S>]) {
    let step = if rounds.decrypt { -1 } else { 1 };
    let mut key = rounds.nth(0, rounds.subkeys());
    for group in 0..rounds.groups {
        if group > 0 {
            for [left, right] in &mut *batches {
                slicing.fl(left, key & !1, rounds.decrypt);
                slicing.fl(right, key | 1, !rounds.decrypt);
            }
            key = key.wrapping_add_signed(2 * step);
        }
        // Encryption starts with the left half, and decryption with the right. The loop takes both
        // halves in turn. With a branch on the half in each round, LLVM would copy the state wherever
        // the two paths join.
        let end = key.wrapping_add_signed(GROUP_ROUNDS as isize * step);
        while key != end {
            if key % 2 == LEFT {
                for [left, right] in &mut *batches {
                    slicing.round::<LEFT>(left, right, key);
                }
                key = key.wrapping_add_signed(step);
                if key == end {
                    break;
                }
            }
            for [left, right] in &mut *batches {
                slicing.round::<RIGHT>(right, left, key);
            }
            key = key.wrapping_add_signed(step);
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

/// FL: `low ^= (high & key_high) <<< 1; high ^= low | key_low`. Its inverse swaps the two steps.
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
