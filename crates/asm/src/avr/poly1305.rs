//! Poly1305, by products of bytes.

#[inline(always)]
pub fn absorb(h: &mut [u32; 5], table: &[u32; 7], blocks: &[[u8; 16]]) {
    for block in blocks {
        absorb_one(h, table, block);
    }
}

#[inline(never)]
fn absorb_one(h: &mut [u32; 5], table: &[u32; 7], block: &[u8; 16]) {
    // SAFETY: the routine touches only what its arguments point at. It restores r1, Y and the stack
    // pointer, and the other registers that it changes are named.
    unsafe {
        core::arch::asm!(
            include_str!("poly1305.s"),
            in("r25r24") h, in("r23r22") table, in("r21r20") block,
            out("r17") _,
            clobber_abi("C"),
        );
    }
}
