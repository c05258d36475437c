//! GHASH (NIST SP 800-38D, section 6.4), by the method that suits the instruction set. It uses nothing
//! from the rest of this crate.
//!
//! A block is read as a big-endian integer, whose top bit is then the coefficient of x^0. In that bit
//! order, the carry-less product of two integers stands for the product of their polynomials times x.
//! So the methods that multiply hold H / x instead of H.

mod byte_products;
mod field;
mod integers;
mod karatsuba;
mod long_products;
mod lookups;
mod masked_shifts;
pub mod powers;
pub mod sum;
mod word_products;

use bitlane_simd::carryless::{Carryless, CarrylessIsa, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aligned, Block, Block128, HAS_VECTORS};
use bitlane_support::{partial, secret::Zero};
use field::over_x;
use powers::Powers;

/// Room for the key of any method. They share one array, since an enum would leave bytes unused.
pub type Table = [Aligned; if HAS_VECTORS { powers::TABLE_LEN } else { 1 }];

const FILLER: usize = if HAS_VECTORS { 15 } else { 0 };

/// What GHASH derives from H.
#[derive(Clone)]
#[repr(C)]
pub struct HashKey {
    pub table: Table,
    /// Puts `isa` in the last byte. If padding came between this key and a cipher's, LLVM would clear
    /// that one elsewhere on the stack and then copy it.
    filler: [u8; FILLER],
    pub isa: CarrylessIsa,
}

impl HashKey {
    /// Room for a key, which [`Self::expand`] then fills in place.
    #[inline(always)]
    pub fn blank(isa: CarrylessIsa) -> Self {
        let (table, filler) = (Zero::ZERO, Zero::ZERO);
        Self { table, filler, isa }
    }

    /// Derives the key from the hash subkey H. The key must still be blank.
    pub fn expand(&mut self, h: &Block) {
        let (h, table) = (u128::from_be_bytes(h.0), &mut self.table);
        self.isa.dispatch(Expand { h, table });
    }

    /// Continues the hash from `y`, by `y = (y ^ block) * H`. The blocks are `bytes`, padded with
    /// zeros, and then the big-endian integer `last`.
    #[inline(never)]
    pub fn ghash(&self, y: Block128, bytes: &[u8], last: Option<u128>) -> Block128 {
        let table = &self.table;
        self.isa.dispatch(Absorb {
            table,
            y,
            bytes,
            last,
        })
    }
}

/// Runs `absorb` on the whole blocks of `bytes`, and then on its padded rest and `last`.
#[inline(always)]
fn in_whole_blocks(bytes: &[u8], last: Option<u128>, mut absorb: impl FnMut(&[Block])) {
    let (whole, rest) = Block::slice_as_chunks(bytes);
    let ends = [
        partial::read(rest).to_le_bytes().into(),
        last.unwrap_or(0).to_be_bytes().into(),
    ];
    let ends = &ends[usize::from(rest.is_empty())..1 + usize::from(last.is_some())];
    for blocks in [whole, ends] {
        absorb(blocks);
    }
}

struct Expand<'a> {
    h: u128,
    table: &'a mut Table,
}

impl CarrylessMethods for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) {
        powers::store(isa, over_x(self.h), self.table);
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, isa: S) {
        lookups::store(isa, self.h, self.table);
    }

    #[inline(always)]
    fn portable(self) {
        self.table[0] = Aligned(over_x(self.h).to_ne_bytes());
    }
}

struct Absorb<'a> {
    table: &'a Table,
    y: Block128,
    bytes: &'a [u8],
    last: Option<u128>,
}

impl CarrylessMethods for Absorb<'_> {
    type Output = Block128;

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) -> Block128 {
        Powers::new(isa, self.table).ghash(self.y, self.bytes, self.last)
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, isa: S) -> Block128 {
        let mut state = isa.load_block(&self.y.into());
        in_whole_blocks(
            self.bytes,
            self.last,
            #[inline(always)]
            |blocks| state = lookups::absorb(isa, self.table, state, blocks),
        );
        isa.to_block(state).into()
    }

    #[inline(always)]
    fn portable(self) -> Block128 {
        let key = u128::from_ne_bytes(self.table[0].0);
        let mut y = u128::from_be_bytes(self.y.to_bytes());
        in_whole_blocks(self.bytes, self.last, |blocks| {
            y = integers::absorb(key, y, blocks);
        });
        Block128::from_be(y)
    }
}
