//! GIFT.

use crate::leaves::gift::RoundKeys;

#[inline(always)]
pub fn encrypt(block: &mut [u8; 16], keys: &RoundKeys) {
    routine(block, keys);
}

// SAFETY: it keeps the calling convention, reads the keys, and changes only the block.
#[unsafe(naked)]
extern "C" fn routine(block: &mut [u8; 16], keys: &RoundKeys) {
    core::arch::naked_asm!(
        include_str!("gift.s"),
        ".Lgift_constants:",
        include_str!("../leaves/gift_constants.s"),
        options(raw),
    )
}
