//! The one barrier that needs no token. The crate's documentation lists them all.

/// Returns `reference`, but makes LLVM forget what it points to.
///
/// Loads through it then stay where they are written. Otherwise they are hoisted out of loops and
/// shared between rounds, until the registers run out and the values are spilled instead.
#[inline(always)]
pub fn pointer_barrier<T>(reference: &T) -> &T {
    cfg_if::cfg_if! {
        if #[cfg(all(
            any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "arm64ec"),
            not(miri),
        ))] {
            let mut pointer: *const T = reference;
            // SAFETY: the template is only a comment, so the pointer comes back as it went in.
            unsafe {
                core::arch::asm!("/* {} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
                &*pointer
            }
        } else {
            reference
        }
    }
}
