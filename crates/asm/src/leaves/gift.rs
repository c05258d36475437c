//! GIFT.

/// The round keys of GIFT-128: what each round adds to slices 1 and 2, before their moves.
///
/// The bits are in the order that fixslicing gives the state there, and slice 1's are complemented.
pub type RoundKeys = [[u32; 2]; 40];

/// Encrypts a block of GIFTb-128, which is four big-endian slices.
pub const ENCRYPT: Option<fn(&mut [u8; 16], &RoundKeys)> = by_core! {
    avr => crate::avr::gift::encrypt,
    msp430 => crate::msp430::gift::encrypt,
    thumb2 => crate::thumb::gift::encrypt,
};
