//! Asking for memory before it is needed.

/// Hints that `value`, whose address must be public, will soon be read.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    const LINE: usize = 64;
    let (start, len) = (core::ptr::from_ref(value).cast::<u8>(), size_of_val(value));
    let mut offset = 0;
    while offset < len {
        prefetch_line(start.wrapping_add(offset));
        offset += LINE;
    }
    if len > 1 {
        prefetch_line(start.wrapping_add(len - 1));
    }
}

#[inline(always)]
fn prefetch_line(_address: *const u8) {
    #[cfg(all(target_arch = "x86_64", not(any(bitlane_portable, miri))))]
    // SAFETY: the instruction is in the baseline, and is a hint that cannot fault.
    unsafe {
        core::arch::asm!("prefetcht0 [{}]", in(reg) _address, options(readonly, nostack, preserves_flags));
    }
    #[cfg(all(
        any(target_arch = "aarch64", target_arch = "arm64ec"),
        not(any(bitlane_portable, miri))
    ))]
    // SAFETY: the instruction is in the baseline, and is a hint that cannot fault.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(readonly, nostack, preserves_flags));
    }
}
