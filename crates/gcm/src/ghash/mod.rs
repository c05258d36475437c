//! GHASH, by the method that suits the instruction set.
//!
//! A block is read as a big-endian integer, whose top bit is then the coefficient of x^0. The
//! carry-less product of two such integers is one bit short, so the methods that multiply hold H / x
//! instead of H.

#[cfg(feature = "aes")]
pub mod batch;
mod byte_products;
mod integers;
mod karatsuba;
mod long_products;
mod lookups;
mod masked_shifts;
pub mod powers;
mod sum;
mod word_products;

use bitlane_simd::carryless::{Carryless, CarrylessIsa, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aligned, Block, HAS_VECTORS, Isa};
use bitlane_support::{partial, secret::Zero};
use core::hint::black_box;
use powers::Powers;

/// One flat array serves every method.
pub type Table = [Aligned; if HAS_VECTORS { powers::ROOM } else { 1 }];

/// What GHASH derives from H.
#[derive(Clone)]
pub struct HashKey {
    pub table: Table,
    pub isa: CarrylessIsa,
}

impl HashKey {
    /// Room for a key, which [`Self::fill`] fills where it lies.
    #[inline(always)]
    pub fn blank(isa: CarrylessIsa) -> Self {
        let table = Table::ZERO;
        Self { table, isa }
    }

    pub fn fill(&mut self, h: &Block) {
        let (h, table) = (u128::from_be_bytes(h.0), &mut self.table);
        self.isa.dispatch(Set { h, table });
    }

    /// Takes `state` over `bytes`, padded with zeros, and then over the block `last`.
    pub fn absorb(&self, state: u128, bytes: &[u8], last: Option<u128>) -> u128 {
        self.isa.dispatch(Absorb {
            table: &self.table,
            state,
            bytes,
            last,
        })
    }
}

/// The block that ends a hash of two strings: their lengths in bits.
#[inline(always)]
pub fn length_block(first: usize, second: usize) -> u128 {
    u128::from(8 * first as u64) << 64 | u128::from(8 * second as u64)
}

/// All ones if the lowest bit of `value` is set. LLVM would turn a mask that it knew of into a branch.
fn mask(value: u128) -> u128 {
    (value & black_box(1)).wrapping_neg()
}

/// The product with x, modulo x^128 + x^7 + x^2 + x + 1.
fn times_x(element: u128) -> u128 {
    element >> 1 ^ mask(element) & 0xe1 << 120
}

/// The inverse of [`times_x`].
fn over_x(element: u128) -> u128 {
    element << 1 ^ mask(element >> 127) & (0xc2 << 120 | 1)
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

struct Set<'a> {
    h: u128,
    table: &'a mut Table,
}

impl CarrylessMethods for Set<'_> {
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
    state: u128,
    bytes: &'a [u8],
    last: Option<u128>,
}

impl CarrylessMethods for Absorb<'_> {
    type Output = u128;

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) -> u128 {
        let state = isa.widen(isa.narrow().load_le(self.state));
        isa.to_le(Powers::new(isa, self.table).absorb(state, self.bytes, self.last))
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, isa: S) -> u128 {
        let mut state = isa.load_be(self.state);
        in_whole_blocks(
            self.bytes,
            self.last,
            #[inline(always)]
            |blocks| state = lookups::absorb(isa, self.table, state, blocks),
        );
        u128::from_be_bytes(isa.to_block(state).0)
    }

    #[inline(always)]
    fn portable(self) -> u128 {
        let (key, mut state) = (u128::from_ne_bytes(self.table[0].0), self.state);
        in_whole_blocks(self.bytes, self.last, |blocks| {
            state = integers::absorb(key, state, blocks);
        });
        state
    }
}
