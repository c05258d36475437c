//! Room for the round keys of any backend.

use crate::aes::fixsliced::{Slicing, Words};
use crate::secret::Zero;
use bitlane_simd::Aligned;

/// `KEYS` round keys as bit planes, or in the same room several tables of `KEYS` plain blocks.
#[derive(Clone)]
pub struct RoundKeys<const KEYS: usize>([[Aligned; KEYS]; Words::KEY_BLOCKS]);

impl<const KEYS: usize> Default for RoundKeys<KEYS> {
    #[inline(always)]
    fn default() -> Self {
        Self(Zero::ZERO)
    }
}

impl<const KEYS: usize> RoundKeys<KEYS> {
    /// One of the tables. Every target with vectors has four.
    #[inline(always)]
    pub fn table(&self, index: usize) -> &[Aligned; KEYS] {
        &self.0[index]
    }

    /// One of the tables, to fill.
    #[inline(always)]
    pub fn table_mut(&mut self, index: usize) -> &mut [Aligned; KEYS] {
        &mut self.0[index]
    }

    /// All the room, as [`Words`] uses it.
    #[inline(always)]
    pub fn planes(&self) -> &[Aligned] {
        self.0.as_flattened()
    }

    /// All the room, to fill.
    #[inline(always)]
    pub fn planes_mut(&mut self) -> &mut [Aligned] {
        self.0.as_flattened_mut()
    }
}
