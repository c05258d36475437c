//! A key for each lane, to serve many peers at once.

use super::fixsliced::{Fixsliced, KeyRow};
use super::lanes::Lanes;
use crate::engine::{Batch, MAX_WIDTH};
use crate::key::GiftKey;
use crate::key_schedule::{MAX_ROUNDS, RoundKey};
use crate::variant::Variant;
use bitlane_support::secret::{Secret, Zero};
use cipher::typenum::Unsigned;
use core::marker::PhantomData;

#[derive(Clone, Copy)]
#[cfg_attr(target_arch = "x86_64", repr(align(32)))]
#[cfg_attr(target_arch = "aarch64", repr(align(16)))]
struct Row([[u32; MAX_WIDTH]; 2]);

impl Zero for Row {
    const ZERO: Self = Self([[0; MAX_WIDTH]; 2]);
}

impl KeyRow for Row {
    #[inline(always)]
    fn word<L: Lanes>(&self, lanes: L, which: usize) -> L::Word {
        lanes.load_values(&self.0[which])
    }
}

/// The round keys of the cipher `V` for each of the lanes `L`. They are wiped when dropped.
pub struct LaneKeys<V, L> {
    lanes: L,
    rows: Secret<[Row; MAX_ROUNDS]>,
    variant: PhantomData<V>,
}

impl<V: Variant, L: Lanes> LaneKeys<V, L> {
    /// Until a block is given a key, what becomes of it is meaningless.
    #[inline(always)]
    pub fn new(lanes: L) -> Self {
        Self {
            lanes,
            rows: Secret::default(),
            variant: PhantomData,
        }
    }

    /// The blocks in a batch.
    #[inline(always)]
    pub fn width(&self) -> usize {
        L::Count::USIZE
    }

    /// Gives `key`, of any backend, to block number `block` of the batch. Panics if there is none.
    // Under AVX-512's features, LLVM would make slow scatters of this.
    #[inline(never)]
    pub fn set(&mut self, block: usize, key: &GiftKey<V>) {
        assert!(block < self.width());
        let lane = L::lane_of(block);
        for (Row(row), &RoundKey(words)) in self.rows.iter_mut().zip(key.words()) {
            [row[0][lane], row[1][lane]] = words;
        }
    }

    /// The cipher under these keys. Its state stays valid across [`Self::set`].
    #[inline(always)]
    pub fn form(&self) -> impl Batch<State = [L::Word; 4]> {
        Fixsliced::<V, L, Row>::new(self.lanes, &*self.rows)
    }
}

impl<V: Variant> GiftKey<V> {
    /// Hints that this key will soon be given to [`LaneKeys::set`].
    #[inline(always)]
    pub fn prefetch(&self) {
        bitlane_simd::prefetch(self.words());
    }
}
