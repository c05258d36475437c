//! GHASH in integers, in a form whose time does not depend on its operands on the target's cores.
//!
//! | target | small product | why |
//! | --- | --- | --- |
//! | x86_64 | 64 x 64 bits | It takes a fixed time |
//! | x86, aarch64, Arm from v6K and Cortex-M3 | low half of 32 x 32 bits | The M3's long multiplies finish early, as do the A53's of 64 bits |
//! | AVR | 8 x 8 bits | Wider products are library routines |
//! | any other | shifts under masks | Its multiplier may finish early, or be a library routine |
//!
//! No `cfg` tells a Cortex-M0 from an ARM7, whose every multiply finishes early, so both shift.

#![allow(dead_code, reason = "each target uses one form")]

use super::byte_products::ByteProducts;
use super::karatsuba::{Half, Karatsuba, Product};
use super::long_products::LongProducts;
use super::masked_shifts::MaskedShifts;
use super::word_products::WordProducts;
use bitlane_simd::Block;

type TwoLevels<P> = Karatsuba<Karatsuba<P>>;

type Products64 = Karatsuba<LongProducts>;
type Products32 = TwoLevels<WordProducts>;
type Products8 = TwoLevels<TwoLevels<ByteProducts>>;
type Shifts32 = TwoLevels<MaskedShifts<u32>>;
type Shifts16 = TwoLevels<Karatsuba<MaskedShifts<u16>>>;

cfg_if::cfg_if! {
    if #[cfg(target_arch = "x86_64")] {
        pub type ForTarget = Products64;
    } else if #[cfg(any(
        target_arch = "x86",
        target_arch = "aarch64",
        // Atomics are the only sign of the architecture's version. Linux fakes those of 32 bits.
        all(target_arch = "arm", target_has_atomic = "64"),
        all(target_arch = "arm", target_has_atomic = "32", target_os = "none"),
    ))] {
        pub type ForTarget = Products32;
    } else if #[cfg(target_arch = "avr")] {
        pub type ForTarget = Products8;
    } else if #[cfg(target_pointer_width = "16")] {
        pub type ForTarget = Shifts16;
    } else {
        pub type ForTarget = Shifts32;
    }
}

/// Takes `state` over `blocks`, given H / x.
pub fn absorb<P: Product<Word = u128>>(key: u128, mut state: u128, blocks: &[Block]) -> u128 {
    for block in blocks {
        state = reduce(P::product(state ^ u128::from_be_bytes(block.0), key));
    }
    state
}

/// Adds the multiple of the modulus that clears the low half, a word at a time.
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
    use crate::ghash::over_x;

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
                assert_eq!(absorb::<P>(over_x(h), 0, &blocks[..1]), first);
                let both = bit_by_bit(bit_by_bit(first ^ x, h) ^ h, h);
                assert_eq!(absorb::<P>(over_x(h), first, &blocks), both);
            }
        }
    }

    #[test]
    fn every_form_multiplies_like_the_standard() {
        assert_form::<Products64>();
        assert_form::<Products32>();
        assert_form::<Products8>();
        assert_form::<Shifts32>();
        assert_form::<Shifts16>();
    }

    #[test]
    fn every_product_of_two_bytes_is_right() {
        for [a, b] in (0..=u16::MAX).map(u16::to_le_bytes) {
            let terms = (0..8).map(|bit| u16::from(a & 1 << bit) * u16::from(b));
            let expected = terms.fold(0, |sum, term| sum ^ term);
            assert_eq!(ByteProducts::product(a, b), expected.to_le_bytes());
        }
    }
}
