//! GHASH and POLYVAL.

/// For each block, `y = (y ^ block) * key / x^128`, modulo x^128 + x^127 + x^126 + x^121 + 1.
///
/// Bit `i` of an integer stands for x^i, and a block is an integer in the given byte order. That is
/// POLYVAL (RFC 8452, section 3), and with big-endian blocks it is GHASH (appendix A).
pub type Absorb = fn(y: &mut u128, key: &u128, blocks: &[[u8; 16]], big_endian: bool);

/// Multiplies nothing on AVR and MSP430, and only 16 by 16 bits on Cortex-M.
pub const ABSORB: Option<Absorb> = by_core! {
    avr => crate::avr::ghash::absorb,
    msp430 => crate::msp430::ghash::absorb,
    thumb2 => crate::thumb::ghash::absorb::<false>,
};

/// Multiplies 32 by 32 bits to 64, so it is only for a core that does that in a fixed time.
pub const ABSORB_BY_LONG_PRODUCTS: Option<Absorb> = by_core! {
    thumb2 => crate::thumb::ghash::absorb::<true>,
};
