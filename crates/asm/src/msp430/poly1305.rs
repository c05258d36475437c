//! Poly1305, by the multiplier peripheral if the build names one, and otherwise by sums under masks.

/// The address of the peripheral's first register, or 0.
const MPY: usize = if cfg!(bitlane_multiplier = "msp430-16bit") {
    0x0130
} else if cfg!(bitlane_multiplier = "msp430-f5series") {
    0x04c0
} else {
    0
};

// SAFETY: the routine keeps the calling convention. It has the peripheral only while interrupts are masked.
#[unsafe(naked)]
unsafe extern "C" fn absorb_range(
    h: &mut [u32; 5],
    table: &[u32; 7],
    start: *const [u8; 16],
    end: *const [u8; 16],
) {
    core::arch::naked_asm!(".set .Lmpy, {}", include_str!("poly1305.s"), const MPY)
}

#[inline(always)]
pub fn absorb(h: &mut [u32; 5], table: &[u32; 7], blocks: &[[u8; 16]]) {
    let blocks = blocks.as_ptr_range();
    // SAFETY: the range is that of a slice.
    unsafe { absorb_range(h, table, blocks.start, blocks.end) };
}
