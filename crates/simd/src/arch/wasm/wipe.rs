//! The guard's needs, without assembly.
//!
//! Only the stack in linear memory can be wiped. A frame there holds nothing but variables whose address
//! is taken. All else is in the engine's registers and on its own stack, which a module cannot reach.

use core::arch::wasm32::{u64x2_splat, v128};
use core::hint::black_box;
use core::mem::MaybeUninit;

/// There is nothing to detect.
#[inline(always)]
pub fn prepare() {}

/// An address just below the calling function's frame.
#[inline(always)]
pub fn stack_pointer() -> usize {
    #[inline(never)]
    fn address_of_a_local() -> usize {
        core::ptr::from_ref(black_box(&MaybeUninit::<u8>::uninit())).addr()
    }
    // A tail call would give the frame back first.
    black_box(address_of_a_local())
}

/// Overwrites the stack below the calling function's frame, at least as far as `bottom`.
///
/// In optimised code this function's frame is exactly its array, so the recursion leaves no gaps.
#[inline(never)]
pub fn stack_down_to(bottom: usize) {
    let mut frame = [MaybeUninit::<v128>::uninit(); 16];
    if frame.as_ptr().addr() > bottom {
        stack_down_to(bottom);
    }
    crate::unroll_long!(for i in 0..16 {
        // SAFETY: the pointer comes from a reference.
        unsafe { frame[i].as_mut_ptr().write_volatile(u64x2_splat(0)) };
    });
}

#[inline(always)]
pub fn registers() {}

pub(crate) use crate::guard::NoTimingBit as TimingBit;
