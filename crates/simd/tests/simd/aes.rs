//! `Aes`, `SubBytes` and `Affine`, against the steps of FIPS 197.

use std::sync::LazyLock;

use crate::model::*;
use bitlane_simd::bytewise::{Affine, SubBytes};
use bitlane_simd::{Aes, Decrypt, Direction, Encrypt};

/// The product modulo x^8 + x^4 + x^3 + x + 1.
fn multiply(a: u8, b: u8) -> u8 {
    (0..8).rev().fold(0, |product, bit| {
        product << 1 ^ ((product >> 7) * 0x1b) ^ ((b >> bit & 1) * a)
    })
}

static INVERSES: LazyLock<Bytes> = LazyLock::new(|| {
    let inverse = |a| (0..=255).find(|&b| multiply(a, b) == 1).unwrap_or(0);
    (0..=255).map(inverse).collect()
});

fn s_box(byte: u8) -> u8 {
    let inverse = INVERSES[usize::from(byte)];
    (0..5).fold(0x63, |sum, count| sum ^ inverse.rotate_left(count))
}

/// SubBytes and ShiftRows, or their inverses.
fn substitute<D: Direction>(a: &[u8]) -> Bytes {
    let step = if D::DECRYPT { 13 } else { 5 };
    let order: Bytes = (0..16).map(|i| i * step % 16).collect();
    map_bytes(&permute(a, &order), |byte| match D::DECRYPT {
        true => (0..=255).find(|&input| s_box(input) == byte).unwrap(),
        false => s_box(byte),
    })
}

fn mix_columns<D: Direction>(a: &[u8]) -> Bytes {
    let (forward, inverse) = ([2, 3, 1, 1], [14, 11, 13, 9]);
    let row = if D::DECRYPT { inverse } else { forward };
    let term = |i: usize, j: usize| multiply(row[j], a[i / 4 * 4 + (i + j) % 4]);
    let cell = |i| (0..4).fold(0, |sum, j| sum ^ term(i, j));
    (0..a.len()).map(cell).collect()
}

pub fn check_rounds<A: Aes>(isa: A) {
    crate::isa::check(isa);
    check_direction::<A, Encrypt>(isa);
    check_direction::<A, Decrypt>(isa);
    for_registers(isa, |[v, w], [a, b]| {
        assert_holds(isa, isa.inv_mix_columns(v), mix_columns::<Decrypt>(a));
        assert_holds(isa, isa.middle_key::<Encrypt>(v), a);
        assert_holds(isa, isa.middle_key::<Decrypt>(v), mix_columns::<Decrypt>(a));
        assert_all_hold(isa, isa.zip64(v, w), interleave(64, a, b));
    });
}

fn check_direction<A: Aes, D: Direction>(isa: A) {
    for_registers(isa, |[v, first, middle, last], [a, k0, k1, k2]| {
        let state = isa.state_barrier(isa.round::<D>(isa.begin::<D>(v, first), middle));
        let expected = xor(&mix_columns::<D>(&substitute::<D>(&xor(a, k0))), k1);
        assert_holds(isa, isa.end(state), &expected);
        let expected = xor(&substitute::<D>(&expected), k2);
        assert_holds(isa, isa.last_round::<D>(state, last), expected);
    });
}

pub fn check_sub_bytes<A: SubBytes>(isa: A) {
    crate::isa::check(isa);
    crate::arithmetic::check_bytewise(isa.bytewise());
    for_registers(isa, |[v, key], [a, k]| {
        let expected = substitute::<Encrypt>(&xor(a, k));
        assert_holds(isa, isa.sub_bytes::<Encrypt>(v, key), expected);
        let expected = substitute::<Decrypt>(&xor(a, k));
        assert_holds(isa, isa.sub_bytes::<Decrypt>(v, key), expected);
    });
}

/// Each byte times the matrix in its place, whose last byte is the row for bit 0.
fn apply_matrices(a: &[u8], matrices: &[u8]) -> Bytes {
    let parity = |i: usize, bit: usize| (a[i] & matrices[i / 8 * 8 + 7 - bit]).count_ones() & 1;
    let byte = |i| (0..8).map(|bit| (parity(i, bit) as u8) << bit).sum();
    (0..a.len()).map(byte).collect()
}

pub fn check_affine<A: Affine>(isa: A) {
    crate::arithmetic::check_bytewise(isa);
    for_registers(isa, |[v, matrices], [a, m]| {
        assert_holds(isa, isa.map_bytes(v, matrices), apply_matrices(a, m));
        let mapped = apply_matrices(&map_bytes(a, |a| INVERSES[usize::from(a)]), m);
        let expected = map_bytes(&mapped, |byte| byte ^ 0x6e);
        assert_holds(isa, isa.map_inverses::<0x6e>(v, matrices), expected);
    });
}

/// GFNI may be missing here, so its model is checked against the S-box that AES-NI confirms.
#[test]
fn the_model_of_affine_maps_gives_the_s_box() {
    let matrix = [7, 6, 5, 4, 3, 2, 1, 0].map(|bit| 0xf1u8.rotate_left(bit));
    let mapped = apply_matrices(&INVERSES, &matrix.repeat(32));
    let expected: Bytes = (0..=255).map(s_box).collect();
    assert_eq!(map_bytes(&mapped, |byte| byte ^ 0x63), expected);
}
