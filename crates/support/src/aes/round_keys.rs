//! Room for the round keys of any backend.

use super::fixsliced::{Slicing, Words};
use crate::secret::Zero;
use bitlane_simd::{Aligned, Direction, HAS_VECTORS};

/// A form in which the vector backends keep round keys, one block for each.
#[derive(Clone, Copy)]
pub enum Table {
    /// For [`AesRounds`](bitlane_simd::AesRounds), when encrypting.
    Encrypt,
    /// The same when decrypting.
    Decrypt,
    /// For bit planes in vectors.
    Sliced,
}

impl Table {
    /// The table for [`AesRounds`](bitlane_simd::AesRounds) in the direction `D`.
    #[inline(always)]
    pub fn of<D: Direction>() -> Self {
        if D::DECRYPT {
            Self::Decrypt
        } else {
            Self::Encrypt
        }
    }
}

/// The blocks of room for each round key: enough for its planes in integers, and for every [`Table`].
const ROOM: usize = match Table::Sliced as usize + 1 {
    tables if HAS_VECTORS && tables > Words::KEY_BLOCKS => tables,
    _ => Words::KEY_BLOCKS,
};

/// Room for `KEYS` round keys. The backends share it, since a key runs on only one.
#[derive(Clone)]
pub struct RoundKeys<const KEYS: usize>([[Aligned; KEYS]; ROOM]);

impl<const KEYS: usize> RoundKeys<KEYS> {
    /// All zeros.
    pub const BLANK: Self = Self(Zero::ZERO);

    /// One of the tables.
    #[inline(always)]
    pub fn table(&self, table: Table) -> &[Aligned; KEYS] {
        &self.0[table as usize]
    }

    /// One of the tables, to fill.
    #[inline(always)]
    pub fn table_mut(&mut self, table: Table) -> &mut [Aligned; KEYS] {
        &mut self.0[table as usize]
    }

    /// The planes of [`Words`], to fill.
    #[inline(always)]
    pub fn planes_mut(&mut self) -> &mut [Aligned] {
        self.0[..Words::KEY_BLOCKS].as_flattened_mut()
    }

    /// The same keys with their number as a value, so that one copy of a kernel serves every size.
    #[inline(always)]
    pub fn any_size(&self) -> Keys<'_> {
        Keys(self.0.as_flattened())
    }
}

/// [`RoundKeys`] of any size.
#[derive(Clone, Copy)]
pub struct Keys<'a>(&'a [Aligned]);

impl<'a> Keys<'a> {
    /// The number of round keys, which is one more than that of the rounds.
    #[inline(always)]
    fn count(self) -> usize {
        self.0.len() / ROOM
    }

    /// One of the tables.
    #[inline(always)]
    pub fn table(self, table: Table) -> &'a [Aligned] {
        &self.0[table as usize * self.count()..][..self.count()]
    }

    /// [`Table::Encrypt`] and what follows it, for a kernel that wants a fixed length to index.
    #[inline(always)]
    pub fn first_blocks<const N: usize>(self) -> &'a [Aligned; N] {
        &self.0.as_chunks().0[0]
    }

    /// The planes of [`Words`].
    #[inline(always)]
    pub fn planes(self) -> &'a [Aligned] {
        &self.0[..Words::KEY_BLOCKS * self.count()]
    }
}
