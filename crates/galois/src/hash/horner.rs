//! POLYVAL with carry-less multiplication by Horner's rule, two blocks to a step. It needs only H and
//! H^2, so it suits a key that hashes too little to pay for a table of powers.

use super::sum::{Sum, multiply};
use bitlane_simd::{Block, Block128, carryless::Carryless, frame};
use bitlane_support::partial;

/// H and H^2, in registers.
#[derive(Clone, Copy)]
pub struct Horner<C: Carryless> {
    isa: C,
    h: C::V,
    h_squared: C::V,
}

impl<C: Carryless> Horner<C> {
    /// A key of zeros, to stand in until H is known.
    #[inline(always)]
    pub fn blank(isa: C) -> Self {
        let [h, h_squared] = [isa.zero(); 2];
        Self { isa, h, h_squared }
    }

    /// The key for H.
    #[inline(always)]
    pub fn new(isa: C, h: Block128) -> Self {
        let h = isa.load_block(&h.into());
        let h_squared = frame!(isa, multiply(isa, h, h));
        Self { isa, h, h_squared }
    }

    /// [`HashKey::absorb`](super::HashKey::absorb) for little-endian blocks.
    #[inline(always)]
    pub fn polyval(self, y: Block128, bytes: &[u8], last: Option<u128>) -> Block128 {
        let Self { isa, h, h_squared } = self;
        let mut y = isa.load_block(&y.into());
        let pairs = Block::slice_as_chunks(bytes).0.as_chunks().0;
        for [first, second] in pairs {
            let mut sum = Sum::zero(isa);
            sum.add_unmixed(isa.load_block(second), h);
            sum.add_unmixed(y ^ isa.load_block(first), h_squared);
            y = sum.reduce();
        }
        for block in bytes[32 * pairs.len()..].chunks(16) {
            y = multiply(isa, y ^ partial::load(isa, block), h);
        }
        if let Some(block) = last {
            y = multiply(isa, y ^ isa.load_le(block), h);
        }
        isa.to_block(y).into()
    }
}
