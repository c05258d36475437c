//! The key schedule of RFC 3713.

use crate::definition::MAX_SUBKEYS;
use bitlane_simd::{Aligned, unroll_long};

const SIGMA: [[u64; 2]; 3] = [
    [0xa09e_667f_3bcc_908b, 0xb67a_e858_4caa_73b2],
    [0xc6ef_372f_e94f_82be, 0x54ff_53a5_f1d3_6f1c],
    [0x10e5_27fa_de68_2d1d, 0xb056_88c2_b3e6_c1fd],
];

// The four words that the subkeys are cut from.
const KL: u8 = 0;
const KR: u8 = 1;
const KA: u8 = 2;
const KB: u8 = 3;

/// A pair of subkeys is a word turned left by so many bits.
type Pair = (u8, u8);

/// The pairs in their order of use, from the first whitening to the last.
#[rustfmt::skip]
const SHORT_KEY: [Pair; 13] = [
    (KL, 0),
    (KA, 0), (KL, 15), (KA, 15), (KA, 30),
    (KL, 45), (KA, 45), (KA, 60), (KL, 77),
    (KL, 94), (KA, 94), (KL, 111),
    (KA, 111),
];
/// With a short key, round 10 alone takes its subkey from another pair than its neighbour does.
const ROUND_10: (usize, Pair) = (11, (KL, 60));

#[rustfmt::skip]
const LONG_KEY: [Pair; 17] = [
    (KL, 0),
    (KB, 0), (KR, 15), (KA, 15), (KR, 30),
    (KB, 30), (KL, 45), (KA, 45), (KL, 60),
    (KR, 60), (KB, 60), (KL, 77), (KA, 77),
    (KR, 94), (KA, 94), (KL, 111),
    (KB, 111),
];

/// The subkeys in their plain form.
pub type Subkeys = [u64; MAX_SUBKEYS];

/// Expands a key of 16, 24 or 32 bytes. `f` is the F-function, with its subkey already added.
#[inline(always)]
pub fn expand(
    key: &[u8],
    f: impl Fn(u64) -> u64,
    whitening: &mut [Aligned; 2],
    subkeys: &mut Subkeys,
) {
    let mut halves = [0; 4];
    for (half, bytes) in halves.iter_mut().zip(key.as_chunks().0) {
        *half = u64::from_be_bytes(*bytes);
    }
    if key.len() == 24 {
        halves[3] = !halves[2];
    }
    let (kl, kr) = (join(halves[0], halves[1]), join(halves[2], halves[3]));
    let ka = two_rounds(&f, two_rounds(&f, kl ^ kr, SIGMA[0]) ^ kl, SIGMA[1]);
    if key.len() == 16 {
        let words = [kl, kr, ka, 0];
        cut(&words, &SHORT_KEY, whitening, subkeys);
        subkeys[ROUND_10.0] = turned(&words, ROUND_10.1) as u64;
    } else {
        let kb = two_rounds(&f, ka ^ kr, SIGMA[2]);
        cut(&[kl, kr, ka, kb], &LONG_KEY, whitening, subkeys);
    }
}

#[inline(always)]
fn join(left: u64, right: u64) -> u128 {
    u128::from(left) << 64 | u128::from(right)
}

#[inline(always)]
fn two_rounds(f: &impl Fn(u64) -> u64, word: u128, keys: [u64; 2]) -> u128 {
    let left = (word >> 64) as u64;
    let right = word as u64 ^ f(left ^ keys[0]);
    join(left ^ f(right ^ keys[1]), right)
}

#[inline(always)]
fn turned(words: &[u128; 4], (word, bits): Pair) -> u128 {
    words[usize::from(word)].rotate_left(bits.into())
}

/// Written out, so that every turn is by a constant.
#[inline(always)]
fn cut<const N: usize>(
    words: &[u128; 4],
    pairs: &[Pair; N],
    whitening: &mut [Aligned; 2],
    subkeys: &mut Subkeys,
) {
    whitening[0].0 = turned(words, pairs[0]).to_be_bytes();
    whitening[1].0 = turned(words, pairs[N - 1]).to_be_bytes();
    unroll_long!(for i in 0..(N - 2) {
        let word = turned(words, pairs[1 + i]);
        (subkeys[2 * i], subkeys[2 * i + 1]) = ((word >> 64) as u64, word as u64);
    });
}
