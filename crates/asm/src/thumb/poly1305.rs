//! Poly1305, by products that fit in 32 bits.

// SAFETY: the routine keeps the calling convention.
#[unsafe(naked)]
unsafe extern "C" fn absorb_range(
    h: &mut [u32; 5],
    table: &[u32; 7],
    start: *const [u8; 16],
    end: *const [u8; 16],
) {
    core::arch::naked_asm!(include_str!("poly1305.s"), options(raw))
}

#[inline(always)]
pub fn absorb(h: &mut [u32; 5], table: &[u32; 7], blocks: &[[u8; 16]]) {
    let blocks = blocks.as_ptr_range();
    // SAFETY: the range is that of a slice.
    unsafe { absorb_range(h, table, blocks.start, blocks.end) };
}
