//! GHASH in integers, in a form whose time does not depend on its operands on the target's cores.

use super::karatsuba::{Half, Karatsuba, Product};
use super::long_products::LongProducts;
use super::masked_shifts::{ShiftsByOne, SignMasks};
use super::widening_products::WideningProducts;
use super::word_products::WordProducts;
use crate::ByteOrder;
use bitlane_simd::target::{HAS_BIT_REVERSAL, WORD_BITS};
use bitlane_simd::{Aligned, Block, Block128, SMALL_CORE, leaves, multiplier::Multiplier};
use bitlane_support::partial;

type TwoLevels<P> = Karatsuba<Karatsuba<P>>;

// Each form is named for its multiplier, or for the width of its core.
type Products64 = Karatsuba<LongProducts>;
type Widening32 = TwoLevels<WideningProducts>;
type Products32 = TwoLevels<WordProducts>;
type Shifts64 = TwoLevels<SignMasks<u32>>;
type Shifts32 = TwoLevels<Karatsuba<SignMasks<u16>>>;
type Shifts16 = TwoLevels<Karatsuba<ShiftsByOne>>;

/// The core's routine in assembly, if it has one.
pub const ROUTINE: Option<leaves::ghash::Absorb> = match Multiplier::FOR_SECRETS {
    Multiplier::Full32 => leaves::ghash::ABSORB_BY_LONG_PRODUCTS,
    _ => leaves::ghash::ABSORB,
};

/// Continues the hash from `y` over `bytes`, padded with zeros, given H / x.
#[inline(never)]
pub fn absorb(multiplier: &Aligned, order: ByteOrder, y: &mut Block128, bytes: &[u8]) {
    let key = u128::from_le_bytes(multiplier.0);
    let mut state = order.read(y.to_bytes());
    let (whole, rest) = Block::slice_as_chunks(bytes);
    absorb_blocks(&mut state, &key, order, whole);
    if !rest.is_empty() {
        let padded = partial::read(rest).to_le_bytes().into();
        absorb_blocks(&mut state, &key, order, &[padded]);
    }
    *y = Block128::from_bytes(order.write(state));
}

#[inline(always)]
fn absorb_blocks(y: &mut u128, key: &u128, order: ByteOrder, blocks: &[Block]) {
    if let Some(routine) = ROUTINE {
        let big_endian = order == ByteOrder::BigEndian;
        routine(y, key, Block::cast_slice_to_core(blocks), big_endian);
    } else {
        *y = absorb_portably(*key, order, *y, blocks);
    }
}

/// The twin of [`ROUTINE`].
#[inline(always)]
pub fn absorb_portably(key: u128, order: ByteOrder, state: u128, blocks: &[Block]) -> u128 {
    match Multiplier::FOR_SECRETS {
        Multiplier::Full64 => absorb_by::<Products64>(key, order, state, blocks),
        Multiplier::Full32 if (WORD_BITS == 64 || SMALL_CORE) && !HAS_BIT_REVERSAL => {
            absorb_by::<Widening32>(key, order, state, blocks)
        }
        Multiplier::Full32 | Multiplier::Low32 if !Multiplier::MAY_BE_SLOW => {
            absorb_by::<Products32>(key, order, state, blocks)
        }
        _ if WORD_BITS == 64 => absorb_by::<Shifts64>(key, order, state, blocks),
        _ if WORD_BITS == 32 => absorb_by::<Shifts32>(key, order, state, blocks),
        _ => absorb_by::<Shifts16>(key, order, state, blocks),
    }
}

fn absorb_by<P: Product<Word = u128>>(
    key: u128,
    order: ByteOrder,
    mut state: u128,
    blocks: &[Block],
) -> u128 {
    for block in blocks {
        state = reduce(P::product(state ^ order.read(block.0), key));
    }
    state
}

/// Reduces a product of 256 bits, by adding the multiple of the modulus that clears its low half.
/// Each 64-bit word of that half changes the next word and the one after.
#[inline(always)]
fn reduce([low, high]: [u128; 2]) -> u128 {
    let ([v0, v1], [v2, v3]) = (u64::split(low), u64::split(high));
    let next = |v: u64| v << 63 ^ v << 62 ^ v << 57;
    let after_next = |v: u64| v ^ v >> 1 ^ v >> 2 ^ v >> 7;
    let v1 = v1 ^ next(v0);
    Half::join([v2 ^ after_next(v0) ^ next(v1), v3 ^ after_next(v1)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ByteOrder::BigEndian, hash::field::over_x};

    /// Algorithm 1 of SP 800-38D.
    fn bit_by_bit(x: u128, mut v: u128) -> u128 {
        let mut z = 0;
        for i in (0..128).rev() {
            z ^= v * (x >> i & 1);
            v = (v >> 1) ^ ((0xe1 << 120) * (v & 1));
        }
        z
    }

    /// Dense patterns, which provoke the most carries; single bits; and noise.
    fn elements() -> impl Iterator<Item = u128> {
        let dense = [0x00, 0x11, 0x55, 0x88, 0xaa, 0xff].map(|byte| u128::MAX / 255 * byte);
        let bits = [0, 1, 7, 31, 32, 63, 64, 126, 127].map(|bit| 1 << bit);
        let next = |x: &u128| Some(x.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(37));
        let noise = core::iter::successors(Some(u128::MAX / 1001), next).take(60);
        dense.into_iter().chain(bits).chain(noise)
    }

    fn assert_form<P: Product<Word = u128>>() {
        for h in elements() {
            for x in elements() {
                let blocks = [x, h].map(|block| block.to_be_bytes().into());
                let first = bit_by_bit(x, h);
                assert_eq!(absorb_by::<P>(over_x(h), BigEndian, 0, &blocks[..1]), first);
                let both = bit_by_bit(bit_by_bit(first ^ x, h) ^ h, h);
                assert_eq!(absorb_by::<P>(over_x(h), BigEndian, first, &blocks), both);
            }
        }
    }

    #[test]
    fn every_form_multiplies_like_the_standard() {
        assert_form::<Products64>();
        assert_form::<Widening32>();
        assert_form::<Products32>();
        assert_form::<Shifts64>();
        assert_form::<Shifts32>();
        assert_form::<Shifts16>();
    }
}
