//! GHASH (NIST SP 800-38D, section 6.4) and POLYVAL (RFC 8452, section 3), by the method that suits the
//! instruction set.
//!
//! GHASH reads a block as a big-endian integer, whose top bit is then the coefficient of x^0. In that
//! bit order, the carry-less product of two integers stands for the product of their polynomials times
//! x. So the methods that multiply hold H / x instead of H, and call that the *multiplier*.
//!
//! POLYVAL is the same computation on little-endian integers, and its key is the multiplier itself
//! (RFC 8452, appendix A).

mod field;
pub mod horner;
pub(crate) mod integers;
mod karatsuba;
mod long_products;
mod lookups;
mod masked_shifts;
pub mod powers;
pub(crate) mod sum;
mod widening_products;
mod word_products;

use crate::ByteOrder;
use bitlane_simd::carryless::{Carryless, CarrylessIsa, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aligned, Block, Block128, HAS_VECTORS};
use bitlane_support::{partial, secret::Zero};
use field::{over_x, times_x};
use powers::Powers;

/// Room for the key of any method. They share one array, since an enum would leave bytes unused.
type Table = [Aligned; if HAS_VECTORS { powers::TABLE_LEN } else { 1 }];

const FILLER: usize = if HAS_VECTORS { 15 } else { 0 };

/// What the hash derives from H.
#[derive(Clone)]
#[repr(C)]
pub struct HashKey {
    table: Table,
    /// Puts `isa` in the last byte. If padding came between this key and a cipher's, LLVM would clear
    /// that one elsewhere on the stack and then copy it.
    filler: [u8; FILLER],
    isa: CarrylessIsa,
}

impl HashKey {
    /// Room for a key, to fill in place.
    #[inline(always)]
    pub fn blank(isa: CarrylessIsa) -> Self {
        let (table, filler) = (Zero::ZERO, Zero::ZERO);
        Self { table, filler, isa }
    }

    /// What [`Self::blank`] was given.
    #[inline(always)]
    pub fn isa(&self) -> CarrylessIsa {
        self.isa
    }

    /// Whether the hash runs on carry-less instructions, which come with those for AES.
    #[cfg(feature = "aes")]
    #[inline(always)]
    pub fn has_instructions(&self) -> bool {
        bitlane_support::aes::instructions::has_instructions(self.isa.aes())
    }

    /// Derives GHASH's key from the hash subkey H. The key must still be blank.
    #[inline(always)]
    pub fn expand_ghash(&mut self, h: &Block) {
        self.expand_polyval(&Block128::from_le(over_x(u128::from_be_bytes(h.0))));
    }

    /// Derives POLYVAL's key from H. The key must still be blank.
    #[inline(never)]
    pub fn expand_polyval(&mut self, multiplier: &Block128) {
        let table = &mut self.table;
        self.isa.dispatch(Expand { multiplier, table });
    }

    /// Continues the hash from `y`, by `y = (y ^ block) * H`. The blocks are `bytes`, padded with
    /// zeros, and then the one that stands for the integer `last`.
    #[inline(always)]
    pub fn absorb(
        &self,
        order: ByteOrder,
        y: Block128,
        bytes: &[u8],
        last: Option<u128>,
    ) -> Block128 {
        let mut absorb = Absorb {
            key: self,
            order,
            y,
            bytes,
            last,
        };
        absorb.run();
        absorb.y
    }

    /// [`Self::absorb`] for blocks that stay in memory. On a narrow core each copy takes much code.
    #[inline(always)]
    pub fn absorb_in_place(
        &self,
        order: ByteOrder,
        y: &mut Block128,
        bytes: &[u8],
        last: Option<&Block>,
    ) {
        if const { HAS_VECTORS } {
            *y = self.absorb(order, *y, bytes, last.map(|last| order.read(last.0)));
        } else {
            integers::absorb(&self.table[0], order, y, bytes);
            if let Some(last) = last {
                integers::absorb(&self.table[0], order, y, last);
            }
        }
    }
}

struct Expand<'a> {
    multiplier: &'a Block128,
    table: &'a mut Table,
}

impl CarrylessMethods for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) {
        powers::store(isa, *self.multiplier, self.table);
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, isa: S) {
        lookups::store(isa, times_x(self.multiplier.to_le()), self.table);
    }

    #[inline(always)]
    fn portable(self) {
        self.table[0] = Aligned(self.multiplier.to_bytes());
    }
}

struct Absorb<'a> {
    key: &'a HashKey,
    order: ByteOrder,
    y: Block128,
    bytes: &'a [u8],
    last: Option<u128>,
}

impl Absorb<'_> {
    /// Updates `y`. Every caller shares this code.
    #[inline(never)]
    fn run(&mut self) {
        self.key.isa.dispatch(self);
    }
}

impl CarrylessMethods for &mut Absorb<'_> {
    type Output = ();

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) {
        self.y = Powers::new(isa, self.key, self.order).absorb(self.y, self.bytes, self.last);
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, isa: S) {
        let order = self.order.be_permutation();
        let mut state = isa.permute(isa.load_block(&self.y.into()), order);
        let (whole, rest) = Block::slice_as_chunks(self.bytes);
        let ends = [
            partial::read(rest).to_le_bytes().into(),
            self.order.write(self.last.unwrap_or(0)).into(),
        ];
        let ends = &ends[usize::from(rest.is_empty())..1 + usize::from(self.last.is_some())];
        for blocks in [whole, ends] {
            state = lookups::absorb(isa, &self.key.table, order, state, blocks);
        }
        self.y = isa.to_block(isa.permute(state, order)).into();
    }

    #[inline(always)]
    fn portable(self) {
        let (multiplier, order) = (&self.key.table[0], self.order);
        integers::absorb(multiplier, order, &mut self.y, self.bytes);
        if let Some(last) = self.last {
            integers::absorb(multiplier, order, &mut self.y, &order.write(last));
        }
    }
}
