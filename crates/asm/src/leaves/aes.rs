//! AES.

use hybrid_array::{Array, sizes::U16};
use inout::InOutBuf;

/// Blocks at any address. The input and the output are the same, or do not overlap.
pub type Blocks<'a> = InOutBuf<'a, 'a, Array<u8, U16>>;

/// Transforms each block under 11, 13 or 15 round keys.
pub type Cipher = fn(&[[u8; 16]], Blocks<'_>);

/// Whether the routines take round keys as FIPS 197 has them. Otherwise they take the bit planes of the
/// portable code, which then does what they leave out.
pub const TAKES_PLAIN_KEYS: bool = cfg!(avr);

/// Encryption.
pub const ENCRYPT: Option<Cipher> = by_core! {
    avr => crate::avr::aes::encrypt,
    msp430 => crate::msp430::aes::encrypt,
    thumb2 => crate::thumb::aes::encrypt,
};

/// Decryption, under the same keys.
pub const DECRYPT: Option<Cipher> = by_core! { avr => crate::avr::aes::decrypt };

/// The key schedule's SubWord, by the S-box of [`ENCRYPT`].
pub const SUB_WORD: Option<fn(u32) -> u32> = by_core! {
    avr => crate::avr::aes::sub_word,
    msp430 => crate::msp430::aes::sub_word,
    thumb2 => crate::thumb::aes::sub_word,
};
