//! Every form against known answers and schoolbook arithmetic. Random data misses faults in carries,
//! so most cases are made of extreme bytes.

extern crate std;

use super::limbs32::{self, Limbs32, Table};
use super::limbs64::{Limbs64, Number};
use super::{Poly1305, clamp, lanes, products};
use bitlane_simd::{Backend, Block, Selection, Shuffle, ShuffleIsa, ShuffleMethods};
use hex_literal::hex;
use std::{vec, vec::Vec};

/// A number of up to 256 bits, as its high and low halves, which compare as it does.
type Big = (u128, u128);

const P: Big = (3, u128::MAX - 4);

/// The sum modulo p of two numbers below p.
fn add(a: Big, b: Big) -> Big {
    let (low, carry) = a.1.overflowing_add(b.1);
    let sum = (a.0 + b.0 + u128::from(carry), low);
    if sum < P {
        return sum;
    }
    let (low, borrow) = sum.1.overflowing_sub(P.1);
    (sum.0 - P.0 - u128::from(borrow), low)
}

fn schoolbook(r: &Block, s: &Block, blocks: &[Block]) -> Block {
    let number = |block: &Block| u128::from_le_bytes(block.0);
    let (r, mut h) = (number(&clamp(r)), (0, 0));
    for block in blocks {
        let factor = add(h, (1, number(block)));
        h = (0, 0);
        for bit in (0..128).rev() {
            h = add(h, h);
            if r >> bit & 1 == 1 {
                h = add(h, factor);
            }
        }
    }
    h.1.wrapping_add(number(s)).to_le_bytes().into()
}

/// A tag, with the blocks given in two calls.
#[derive(Clone, Copy)]
struct Case<'a> {
    r: &'a Block,
    s: &'a Block,
    parts: [&'a [Block]; 2],
}

impl Case<'_> {
    fn tag<F: Poly1305>(self) -> Block {
        let mut hash = F::new(&clamp(self.r));
        self.parts.iter().for_each(|blocks| hash.absorb(blocks));
        hash.finish(self.s)
    }

    /// [`Limbs64`] has two ways to multiply, of which a target takes only one.
    fn tag_by(self, times: fn(Number, u128) -> Number) -> Block {
        let mut hash = Limbs64::new(&clamp(self.r));
        for block in self.parts.concat() {
            hash.h = times(hash.h.plus(u128::from_le_bytes(block.0), 1), hash.r);
        }
        hash.finish(self.s)
    }

    fn tag_in_32_bits(self, product: fn(&limbs32::Number, &Table) -> [u64; 4]) -> Block {
        let mut hash = Limbs32::new(&clamp(self.r));
        hash.absorb_by(&self.parts.concat(), product);
        hash.finish(self.s)
    }

    #[inline(always)]
    fn tag_in_lanes<I: Shuffle>(self, isa: I) -> Block {
        let mut hash = Limbs64::new(&clamp(self.r));
        for blocks in self.parts {
            if blocks.len() >= 2 * I::BLOCKS {
                lanes::absorb(isa, &mut hash, blocks);
            } else {
                hash.absorb(blocks);
            }
        }
        hash.finish(self.s)
    }
}

impl ShuffleMethods for Case<'_> {
    type Output = Block;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Block {
        let tag = self.tag_in_lanes(isa);
        assert_eq!(self.tag_in_lanes(isa.widest()), tag);
        tag
    }

    fn portable(self) -> Block {
        self.tag::<Limbs64>()
    }
}

fn assert_every_form(r: &Block, s: &Block, blocks: &[Block], expected: Block) {
    for middle in [0, blocks.len() / 3] {
        let parts = blocks.split_at(middle).into();
        let case = Case { r, s, parts };
        let check = |form: &dyn core::fmt::Debug, tag: Block| {
            assert_eq!(tag, expected, "{form:?}, r = {r:02x?}, {blocks:02x?}");
        };
        check(&"64 bits", case.tag_by(Number::times_by_limbs));
        check(&"halves of 64", case.tag_by(Number::times_by_half_limbs));
        check(&"columns", case.tag::<super::columns::Columns>());
        check(&"32 bits", case.tag_in_32_bits(products::by_words));
        check(&"halves of 32", case.tag_in_32_bits(products::by_halves));
        for masks in [products::by_masks_of_32_bits, products::by_masks_of_64_bits] {
            check(&"masks", case.tag_in_32_bits(masks));
        }
        for isa in Backend::available().filter_map(ShuffleIsa::detect) {
            check(&isa.backend(), isa.dispatch(case));
        }
    }
}

fn block(number: u128) -> Block {
    number.to_le_bytes().into()
}

/// Vectors 1 and 5 to 11. The other three end in part of a block, which the AEAD never has.
#[test]
fn rfc_8439_appendix_a_3() {
    const MAX: u128 = u128::MAX;
    let le = u128::from_le_bytes;
    let long = [
        le(hex!("e33594d7505e43b90000000000000000")),
        le(hex!("3394d7505e4379cd0100000000000000")),
        0,
        1,
    ];
    let vectors: [(u128, u128, &[u128], u128); 8] = [
        (0, 0, &[0; 4], 0),
        (2, 0, &[MAX], 3),
        (2, MAX, &[2], 3),
        (1, 0, &[MAX, MAX - 15, 0x11], 5),
        (1, 0, &[MAX, le([0xfe; 16]) - 3, le([1; 16])], 0),
        (2, 0, &[MAX - 2], MAX - 5),
        (4 << 64 | 1, 0, &long, 0x55 << 64 | 0x14),
        (4 << 64 | 1, 0, &long[..3], 0x13),
    ];
    for (r, s, message, tag) in vectors {
        let blocks: Vec<_> = message.iter().copied().map(block).collect();
        assert_eq!(schoolbook(&block(r), &block(s), &blocks), block(tag));
        assert_every_form(&block(r), &block(s), &blocks, block(tag));
    }
}

fn assert_schoolbook(r: &Block, s: &Block, blocks: &[Block]) {
    assert_every_form(r, s, blocks, schoolbook(r, s, blocks));
}

#[test]
fn all_ones_and_all_zeros() {
    for r in [0, 1, 2, 1 << 123, u128::MAX] {
        for filler in [0, u128::MAX] {
            for count in (0..100).chain(160..200).chain(320..370).chain([600]) {
                assert_schoolbook(&block(r), &block(filler), &vec![block(filler); count]);
            }
        }
    }
}

/// With r = 1 the accumulator is the sum of the blocks, so it can be steered.
#[test]
fn sums_around_multiples_of_the_modulus() {
    for count in 1..40 {
        for offset in -60..60 {
            let mut blocks = vec![block(0); count];
            blocks[count / 2] = block(i128::cast_unsigned(offset));
            assert_schoolbook(&block(1), &block(0), &blocks);
        }
    }
}

#[test]
fn seeded_mixtures_of_extreme_and_random_bytes() {
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    for case in 0..1500 {
        let mut next = || {
            Block::from_fn(|_| {
                state ^= state << 13;
                state ^= state >> 7;
                state ^= state << 17;
                let extreme = (state >> 8) % 16 < case % 17;
                let usual = if case % 3 == 0 { 0 } else { 0xff };
                if extreme { usual } else { state as u8 }
            })
        };
        let count = case % if case % 8 == 0 { 401 } else { 41 };
        let blocks: Vec<_> = (0..count).map(|_| next()).collect();
        assert_schoolbook(&next(), &next(), &blocks);
    }
}
