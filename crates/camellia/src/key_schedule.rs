//! The key schedule (RFC 3713, section 2.2).

use crate::definition::{MAX_SUBKEYS, Rounds};
use bitlane_simd::{Aligned, unroll_long};
use bitlane_support::secret::Zero;

const SIGMA: [[u64; 2]; 3] = [
    [0xa09e_667f_3bcc_908b, 0xb67a_e858_4caa_73b2],
    [0xc6ef_372f_e94f_82be, 0x54ff_53a5_f1d3_6f1c],
    [0x10e5_27fa_de68_2d1d, 0xb056_88c2_b3e6_c1fd],
];

// The four 128-bit words that the subkeys are cut from.
const KL: u8 = 0;
const KR: u8 = 1;
const KA: u8 = 2;
const KB: u8 = 3;

/// Two subkeys, as a word and a rotation: they are the halves of `word <<< rotation`.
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
/// The one exception: with a short key, k10 (at index 11) is the low half of `KL <<< 60`.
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

/// The subkeys as the specification gives them.
#[derive(Clone, Copy)]
pub struct Subkeys {
    /// `kw1 || kw2`, for the plaintext, and `kw3 || kw4`, for the ciphertext.
    whitening: [Aligned; 2],
    /// Those of the rounds and the layers, in the order in which encryption uses them.
    pub inner: [u64; MAX_SUBKEYS],
}

impl Subkeys {
    /// The whitening of the input, and that of the output.
    #[inline(always)]
    pub fn whitening(&self, rounds: Rounds) -> [&Aligned; 2] {
        let first = rounds.nth(0, 2);
        [&self.whitening[first], &self.whitening[1 - first]]
    }
}

impl Zero for Subkeys {
    const ZERO: Self = Self {
        whitening: Zero::ZERO,
        inner: [0; MAX_SUBKEYS],
    };
}

/// Expands a key of 16, 24 or 32 bytes. `f` is the F-function, with its subkey already added.
#[inline(always)]
pub fn expand(key: &[u8], f: impl Fn(u64) -> u64, subkeys: &mut Subkeys) {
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
        cut(&words, &SHORT_KEY, subkeys);
        subkeys.inner[ROUND_10.0] = rotated(&words, ROUND_10.1) as u64;
    } else {
        let kb = two_rounds(&f, ka ^ kr, SIGMA[2]);
        cut(&[kl, kr, ka, kb], &LONG_KEY, subkeys);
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
fn rotated(words: &[u128; 4], (word, bits): Pair) -> u128 {
    words[usize::from(word)].rotate_left(bits.into())
}

/// Cuts the subkeys from the words. The loop is unrolled, so that every rotation is by a constant.
#[inline(always)]
fn cut<const N: usize>(words: &[u128; 4], pairs: &[Pair; N], subkeys: &mut Subkeys) {
    subkeys.whitening[0].0 = rotated(words, pairs[0]).to_be_bytes();
    subkeys.whitening[1].0 = rotated(words, pairs[N - 1]).to_be_bytes();
    unroll_long!(for i in 0..(N - 2) {
        let word = rotated(words, pairs[1 + i]);
        (subkeys.inner[2 * i], subkeys.inner[2 * i + 1]) = ((word >> 64) as u64, word as u64);
    });
}
