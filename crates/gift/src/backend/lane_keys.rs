//! A key for each lane, to serve many peers at once.

use super::fixsliced::{Fixsliced, KeyRow};
use super::key_schedule::MAX_ROUNDS;
use super::lanes::{Lanes, MAX_WIDTH};
use crate::variant::{RoundKey, Variant};
use bitlane_simd::target::RegisterAlignment;
use bitlane_support::seam::Chain;
use bitlane_support::secret::{Secret, Zero};

/// Both words of a round's key, for every lane.
#[derive(Clone, Copy)]
#[repr(C)]
struct Row([[u32; MAX_WIDTH]; 2], [RegisterAlignment; 0]);

impl Zero for Row {
    const ZERO: Self = Self([[0; MAX_WIDTH]; 2], []);
}

impl KeyRow for Row {
    #[inline(always)]
    fn word<L: Lanes>(&self, lanes: L, which: usize) -> L::Word {
        lanes.load_values(&self.0[which])
    }
}

/// The round keys of each lane. They are wiped when dropped.
#[derive(Default)]
pub struct LaneKeys(Secret<[Row; MAX_ROUNDS]>);

impl LaneKeys {
    /// Gives `round_keys` to the lane with this [number](Lanes::lane_of).
    // Under AVX-512's features, LLVM would make slow scatters of this.
    #[inline(never)]
    pub fn set(&mut self, lane: usize, round_keys: &[RoundKey; MAX_ROUNDS]) {
        for (Row(row, _), &words) in self.0.iter_mut().zip(round_keys) {
            [row[0][lane], row[1][lane]] = words;
        }
    }

    /// The cipher `V` under these keys.
    #[inline(always)]
    pub fn chain<V: Variant, L: Lanes>(&self, lanes: L) -> impl Chain {
        Fixsliced::<V, L, Row>::new(lanes, &*self.0)
    }
}
