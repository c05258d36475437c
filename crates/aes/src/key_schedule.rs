//! KeyExpansion of FIPS 197.

use bitlane_simd::Aligned;

/// The powers of x.
const ROUND_CONSTANTS: [u8; 11] = [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c];

/// Expands a key of 16, 24 or 32 bytes into `KEYS` = 11, 13 or 15 round keys.
///
/// Words are little-endian, so RotWord is a rotation to the right.
#[inline(always)]
pub fn expand<const KEYS: usize>(
    key: &[u8],
    sub_word: impl Fn(u32) -> u32,
    round_keys: &mut [Aligned; KEYS],
) {
    let key_words = KEYS - 7;
    let mut latest = [0; 8];
    for (word, bytes) in latest.iter_mut().zip(key.as_chunks().0) {
        *word = u32::from_le_bytes(*bytes);
    }

    for (first, &round_constant) in (0..4 * KEYS).step_by(key_words).zip(&ROUND_CONSTANTS) {
        for (i, word) in (first..4 * KEYS).zip(&latest[..key_words]) {
            round_keys[i / 4].0.as_chunks_mut().0[i % 4] = word.to_le_bytes();
        }
        if first + key_words >= 4 * KEYS {
            break;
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
    }
}
