//! `Lookup`, `Shuffle`, `Halves` and `ShiftInByte`.

use crate::model::*;
use bitlane_simd::arithmetic::Arithmetic;
use bitlane_simd::carryless::ShiftInByte;
use bitlane_simd::{Halves, Lookup, Paired, SELECT_ZERO, Shuffle};
use hybrid_array::typenum::Unsigned;

/// Indices below 16, of which about a quarter select zero.
fn indices(random: &[u8]) -> Bytes {
    map_bytes(random, |i| if i < 64 { SELECT_ZERO } else { i % 16 })
}

fn lookup(table: &[u8], indices: &[u8]) -> Bytes {
    permute(&table[..16], indices)
}

fn straddle(a: &[u8], b: &[u8]) -> Bytes {
    zip_blocks(a, b, |a, b| [&a[8..], &b[..8]].concat())
}

fn test_bits(a: &[u8], bits: &[u8]) -> Bytes {
    zip_bytes(a, bits, |a, bit| if a & bit == 0 { 0 } else { 0xff })
}

pub fn check_lookup<L: Lookup>(isa: L) {
    crate::isa::check(isa);
    for_registers(isa, |[v, _], [a, table]| {
        // Every index from 128 up gives zero.
        let indices = map_bytes(a, |i| if i < 128 { i % 16 } else { i });
        let found = isa.lookup(&aligned(table), load(isa, &indices));
        assert_holds(isa, found, lookup(table, &indices));
        let nibbles = [map_bytes(a, |a| a % 16), map_bytes(a, |a| a / 16)];
        assert_all_hold(isa, isa.nibbles(v), nibbles);
        let bits = map_bytes(table, |b| 1 << (b % 8));
        assert_holds(isa, isa.test_bits(v, load(isa, &bits)), test_bits(a, &bits));
        for bit in 0..8 {
            let expected = test_bits(a, &vec![1 << bit; a.len()]);
            assert_holds(isa, isa.spread_bit(v, bit), expected);
        }
    });
}

pub fn check_shift_in_byte<S: ShiftInByte>(isa: S) {
    check_lookup(isa);
    for_registers(isa, |[v, w], [a, b]| {
        assert_holds(isa, isa.shift_in_byte(v, w), [&a[15..], &b[..15]].concat());
    });
}

pub fn check<I: Shuffle>(isa: I) {
    check_lookup(isa);
    crate::arithmetic::check(isa);
    check_halves(isa.halves(), isa.single());
    check_halves(Paired(isa), isa);
    assert_eq!(I::SixteenRegisters::USIZE, 16 * I::BLOCKS);
    for_registers(isa, |registers @ [v, w, _, _], inputs @ [a, b, _, _]| {
        let rotated = |count| crate::arithmetic::rotate(64, &xor(a, b), count);
        assert_holds(isa, isa.xor_rotate64::<1>(v, w), rotated(1));
        assert_holds(isa, isa.xor_rotate64::<46>(v, w), rotated(46));
        assert_holds(isa, isa.xor_rotate64::<63>(v, w), rotated(63));
        let factors = [v.shift64(-12), w.shift64(-12)];
        let part = |start: u32| {
            let bits = zip_lanes(64, a, b, |a, b| {
                ((a >> 12) * (b >> 12)) >> start & ((1 << 52) - 1)
            });
            zip_lanes(64, if start == 0 { a } else { b }, &bits, |sum, bits| {
                sum + bits
            })
        };
        let sums = isa.add_product52([v, w], factors[0], factors[1]);
        assert_all_hold(isa, sums, [part(0), part(52)]);
        let words = a.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let words: Vec<_> = words.collect();
        assert_holds(isa, isa.load_words(&words), a);
        assert_holds(isa, isa.repeat_word(words[0]), a[..4].repeat(words.len()));
        for count in -31..32 {
            assert_holds(isa, isa.shift_words(v, count), shift(32, a, count));
        }

        let order = aligned(&indices(b));
        assert_holds(isa, isa.shuffle_bytes(v, &order), permute(a, &order.0));

        assert_all_hold(isa, isa.zip8(v, w), interleave(8, a, b));
        assert_all_hold(isa, isa.zip32(v, w), interleave(32, a, b));
        assert_all_hold(isa, isa.zip64(v, w), interleave(64, a, b));
        assert_holds(isa, isa.straddle(v, w), straddle(a, b));
        let transposed = [0, 1, 2, 3].map(|i| {
            let word = |n: usize| &inputs[n % 4][16 * (n / 4) + 4 * i..][..4];
            (0..words.len()).flat_map(word).copied().collect()
        });
        assert_all_hold(isa, isa.transpose_words(registers), transposed);
    });
}

/// `isa` is the token of one half.
fn check_halves<I: Shuffle, H: Halves<Half = I::V>>(halves: H, isa: I) {
    for_registers(isa, |[v, w, x, y], [a, b, c, d]| {
        let (whole, other) = (halves.join([v, w]), halves.join([x, y]));
        let both = |whole| halves.split(whole);
        assert_all_hold(isa, both(whole), [a.into(), b.into()]);
        assert_all_hold(isa, both(halves.swap(whole)), [b.into(), a.into()]);
        let kept = halves.order_barrier_if_one_register(whole);
        assert_all_hold(isa, both(kept), [a.into(), b.into()]);
        assert_all_hold(isa, both(whole ^ other), [xor(a, c), xor(b, d)]);
        let loaded = halves.load_halves([&aligned(a), &aligned(b)]);
        let repeated = [a, b].map(|half| half[..16].repeat(I::BLOCKS));
        assert_all_hold(isa, both(loaded), repeated);
        let straddled = halves.straddle_halves(whole, other);
        assert_all_hold(isa, both(straddled), [straddle(a, c), straddle(b, d)]);

        let [p, q] = [c, d].map(|random| map_bytes(&random[..16], |i| i % 16));
        // The order that moves nothing has a path of its own.
        for q in [q, (0..16).collect()] {
            let permuted = halves.permute_halves(whole, &[aligned(&p), aligned(&q)]);
            assert_all_hold(isa, both(permuted), [permute(a, &p), permute(b, &q)]);
        }
        let [p, q] = [c, d].map(indices);
        let found = halves.lookup_halves(&aligned(a), halves.join([load(isa, &p), load(isa, &q)]));
        assert_all_hold(isa, both(found), [lookup(a, &p), lookup(a, &q)]);
    });
}
