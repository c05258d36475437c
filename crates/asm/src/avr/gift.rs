//! GIFT.

use crate::leaves::gift::RoundKeys;

// The assembler would not know the CPU's features in a naked function.
#[inline(never)]
pub fn encrypt(block: &mut [u8; 16], keys: &RoundKeys) {
    // SAFETY: it reads the keys and changes the block. It restores each register that a call must keep.
    unsafe {
        core::arch::asm!(
            include_str!("gift.s"),
            // The linker puts such sections at the start of the flash, which `lpm` reaches.
            ".pushsection .progmem.data.bitlane_gift_constants, \"a\"",
            "3:",
            include_str!("../leaves/gift_constants.s"),
            ".popsection",
            in("r25r24") block.as_mut_ptr(),
            in("X") keys.as_ptr(),
            clobber_abi("C"),
        );
    }
}
