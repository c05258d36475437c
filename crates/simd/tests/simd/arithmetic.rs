//! `Arithmetic`, `Bytewise` and `Carryless`.

use crate::model::*;
use bitlane_simd::{Isa, arithmetic::Arithmetic, bytewise::Bytewise, carryless::Carryless, table};

pub fn rotate(bits: usize, a: &[u8], count: i32) -> Bytes {
    xor(&shift(bits, a, count), &shift(bits, a, count - bits as i32))
}

/// The last `len` bytes come first.
fn rotate_bytes(a: &[u8], len: usize) -> Bytes {
    let mut rotated = a.to_vec();
    rotated.rotate_right(len % a.len());
    rotated
}

pub fn check<I: Isa<V: Arithmetic>>(isa: I) {
    for_registers(isa, |registers @ [v, w, x, _], inputs @ [a, b, c, _]| {
        assert_holds(isa, v.add32(w), zip_lanes(32, a, b, |a, b| a + b));
        assert_holds(isa, v.add64(w), zip_lanes(64, a, b, |a, b| a + b));
        for count in -63..64 {
            assert_holds(isa, v.shift64(count), shift(64, a, count));
        }
        // Both ends, and the whole bytes, which have paths of their own.
        macro_rules! rotations {
            ($method:ident, $bits:literal: $($count:literal)+) => {
                $(assert_holds(isa, v.$method::<$count>(), rotate($bits, a, $count));)+
            };
        }
        rotations!(rotate32, 32: 1 7 8 12 16 24 31);
        rotations!(rotate64, 64: 1 8 13 32 46 63);
        for places in 0..8 {
            let expected = map_blocks(a, |block| rotate_bytes(block, 4 * places));
            assert_holds(isa, v.rotate_lanes32(places), expected);
            assert_holds(isa, v.rotate_lanes64(places), rotate_bytes(a, 8 * places));
        }

        let products = zip_lanes(64, b, c, |b, c| (b & 0xffff_ffff) * (c & 0xffff_ffff));
        let expected = zip_lanes(64, a, &products, |a, product| a + product);
        assert_holds(isa, v.add_product(w.factor(), x.factor()), expected);

        let unzipped = I::V::unzip_blocks(registers).map(|v| bytes(isa, v));
        for (n, block) in unzipped.concat().chunks(16).enumerate() {
            assert_eq!(block, &inputs[n % 4][16 * (n / 4)..][..16]);
        }
    });
}

pub fn check_bytewise<B: Bytewise>(isa: B) {
    crate::shuffle::check(isa);
    for_registers(isa, |[v, w], [a, b]| {
        assert_holds(isa, isa.add_bytes(v, w), zip_bytes(a, b, u8::wrapping_add));
    });
}

/// The carry-less product of the low 64 bits of each.
fn multiply(a: u128, b: u128) -> u128 {
    let terms = (0..64).filter(|bit| b >> bit & 1 == 1);
    terms.fold(0, |sum, bit| sum ^ u128::from(a as u64) << bit)
}

pub fn check_carryless<C: Carryless>(isa: C) {
    crate::isa::check(isa);
    crate::isa::check(isa.narrow());
    check(isa);
    for_registers(isa, |[v, w], [a, b]| {
        assert_holds(isa, isa.multiply_low(v, w), zip_lanes(128, a, b, multiply));
        let high = zip_lanes(128, a, b, |a, b| multiply(a >> 64, b >> 64));
        assert_holds(isa, isa.multiply_high(v, w), high);
        let sum = |block: &[u8]| xor(&block[..8], &block[8..]);
        let sums = zip_blocks(a, b, |a, b| [sum(a), sum(b)].concat());
        assert_holds(isa, isa.xor_halves(v, w), sums);
        let swapped = map_blocks(a, |block| rotate_bytes(block, 8));
        assert_holds(isa, isa.swap_halves(v), swapped);
        let reversed = map_blocks(a, |block| block.iter().rev().copied().collect());
        assert_holds(isa, isa.reorder_bytes(v, &table!(|i| 15 - i)), reversed);
    });
}
