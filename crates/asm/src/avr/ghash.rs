//! GHASH.

use core::{arch::asm, mem::MaybeUninit};

/// See [`Absorb`](crate::leaves::ghash::Absorb).
// Not a naked function: with LTO, LLVM would assemble that for the smallest AVR.
#[inline(never)]
#[allow(named_asm_labels, reason = "the function is never inlined")]
pub fn absorb(y: &mut u128, key: &u128, blocks: &[[u8; 16]], big_endian: bool) {
    let blocks = blocks.as_ptr_range();
    let mut frame = MaybeUninit::<[u8; 96]>::uninit();
    // SAFETY: it reads the key and the blocks, and writes only `y`, `frame` and what it pushes. It keeps the
    // registers that a function must keep.
    unsafe {
        asm!(
            include_str!("ghash.s"),
            in("Z") frame.as_mut_ptr(),
            in("r25r24") y,
            in("r23r22") key,
            in("r21r20") blocks.start,
            in("r19r18") blocks.end,
            in("r16") u8::from(big_endian),
            clobber_abi("C"),
        );
    }
}
