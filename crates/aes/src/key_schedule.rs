//! KeyExpansion of FIPS 197.

use crate::round::field::multiply;
use bitlane_simd::Aligned;

/// Expands a key of 16, 24 or 32 bytes into `KEYS` = 11, 13 or 15 round keys.
///
/// Words are little-endian, so RotWord is a rotation to the right.
#[inline(always)]
pub fn expand<const KEYS: usize>(key: &[u8], sub_word: impl Fn(u32) -> u32) -> [Aligned; KEYS] {
    let key_words = KEYS - 7;
    let mut latest = [0; 8];
    for (word, bytes) in latest.iter_mut().zip(key.as_chunks().0) {
        *word = u32::from_le_bytes(*bytes);
    }

    let mut round_keys = [Aligned::ZERO; KEYS];
    let mut round_constant = 1;
    for first in (0..4 * KEYS).step_by(key_words) {
        for (i, word) in (first..4 * KEYS).zip(&latest[..key_words]) {
            round_keys[i / 4].0.as_chunks_mut().0[i % 4] = word.to_le_bytes();
        }
        latest[0] ^= sub_word(latest[key_words - 1]).rotate_right(8) ^ u32::from(round_constant);
        for i in 1..key_words {
            let substitute = key_words == 8 && i == 4;
            latest[i] ^= if substitute {
                sub_word(latest[i - 1])
            } else {
                latest[i - 1]
            };
        }
        round_constant = multiply(round_constant, 2);
    }
    round_keys
}
