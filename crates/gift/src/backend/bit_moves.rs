//! Permutations of the bits of a lane, turned into shifts and masks at compile time.

use super::lanes::Lanes;
use crate::perm_bits::Permutation;
use bitlane_simd::{enter, table, unroll};

/// A permutation whose bits travel at most three different distances, as in every move.
#[derive(Clone, Copy)]
pub struct Shifts {
    counts: [i32; 3],
    /// The positions that each shift fills.
    masks: [u32; 3],
}

impl Shifts {
    pub const fn new(permutation: Permutation) -> Self {
        let (mut counts, mut masks) = ([0; 3], [0; 3]);
        let mut p = 0;
        while p < 32 {
            let count = permutation[p] as i32 - p as i32;
            let mut i = 0;
            while masks[i] != 0 && counts[i] != count {
                i += 1;
            }
            counts[i] = count;
            masks[i] |= 1 << permutation[p];
            p += 1;
        }
        Self { counts, masks }
    }

    #[inline(always)]
    pub fn apply<L: Lanes>(&self, lanes: L, word: L::Word) -> L::Word {
        enter!(lanes.isa(), {
            let mut moved = lanes.repeat(0);
            unroll!(for i in 0..3 {
                moved = moved | (lanes.shift(word, self.counts[i]) & lanes.repeat(self.masks[i]));
            });
            moved
        })
    }
}

/// A permutation that only reorders and complements the five bits of a position's number, as every
/// layout does. It takes five swaps within the word, each of which puts one of those bits right.
#[derive(Clone, Copy)]
pub struct Exchanges {
    distances: [i32; 5],
    /// For each swap, the positions `p` that trade places with `p + distance`.
    masks: [u32; 5],
}

impl Exchanges {
    pub const fn new(mut remaining: Permutation) -> Self {
        let (mut distances, mut masks) = ([0; 5], [0; 5]);
        let mut bit = 0;
        while bit < 5 {
            let complement = remaining[0] >> bit & 1;
            let mut source = bit;
            while remaining[1 << source] >> bit & 1 == complement {
                source += 1;
            }
            remaining = table!(for p in 0..32 => {
                let wrong = (p >> bit ^ p >> source ^ complement) & 1;
                let partner = p ^ (wrong * (1 << bit | 1 << source));
                if partner > p {
                    distances[bit] = (partner - p) as i32;
                    masks[bit] |= 1 << p;
                }
                remaining[partner]
            });
            bit += 1;
        }
        Self { distances, masks }
    }

    #[inline(always)]
    pub fn apply<L: Lanes>(&self, lanes: L, mut word: L::Word) -> L::Word {
        unroll!(for i in 0..5 {
            let (distance, mask) = (self.distances[i], lanes.repeat(self.masks[i]));
            let difference = (lanes.shift(word, -distance) ^ word) & mask;
            // LLVM would turn `difference ^ (difference << distance)` into a multiplication, whose
            // time depends on its operands on some cores.
            word = (word ^ difference) ^ lanes.shift(difference, distance);
        });
        word
    }
}

/// Trades the bits of `words[low]` whose position has `bit` set for the bits of `words[high]` whose
/// position has it clear. That exchanges a bit of the position with a bit of the word's index.
#[inline(always)]
pub fn exchange<L: Lanes>(lanes: L, words: &mut [L::Word; 4], [low, high]: [usize; 2], bit: usize) {
    const CLEAR: [u32; 5] = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0xffff];
    let difference =
        (lanes.shift(words[low], -(1 << bit)) ^ words[high]) & lanes.repeat(CLEAR[bit]);
    words[high] ^= difference;
    words[low] ^= lanes.shift(difference, 1 << bit);
}
