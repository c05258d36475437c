//! The barriers that need no token. The crate's documentation lists them all.

use inout::InOutBuf;

/// Returns `reference`, but makes LLVM forget what it points to.
///
/// Loads through it then stay where they are written. Otherwise they are hoisted out of loops and
/// shared between rounds, until the registers run out and the values are spilled instead.
#[inline(always)]
pub fn pointer_barrier<T>(reference: &T) -> &T {
    // SAFETY: it is the same pointer.
    unsafe { &*through_register(reference) }
}

/// Returns `value`, but makes LLVM have it in a register at this point, in order with other barriers.
#[inline(always)]
pub fn integer_barrier(value: u64) -> u64 {
    if const { usize::BITS < u64::BITS } {
        return value;
    }
    through_register(core::ptr::without_provenance::<u8>(value as usize)).addr() as u64
}

/// Returns a call's associated data and buffer, with each of their pointers and lengths in a register of its own.
///
/// Otherwise LLVM copies them from one structure to the next with wide loads. Those cannot be forwarded
/// from the narrow stores before them, and so wait until the previous message is finished.
#[inline(always)]
pub fn argument_barrier<'a, 'i, 'o>(
    ad: &'a [u8],
    buffer: InOutBuf<'i, 'o, u8>,
) -> (&'a [u8], InOutBuf<'i, 'o, u8>) {
    let (len, (input, output)) = (buffer.len(), buffer.into_raw());
    let (input, output) = (through_register(input), through_register(output).cast_mut());
    let len = through_register(core::ptr::without_provenance::<u8>(len)).addr();
    let ad_len = through_register(core::ptr::without_provenance::<u8>(ad.len())).addr();
    // SAFETY: the pointers, the lengths and the lifetimes are the same.
    unsafe {
        let ad = core::slice::from_raw_parts(through_register(ad.as_ptr()), ad_len);
        (ad, InOutBuf::from_raw(input, output, len))
    }
}

/// Returns `pointer`, but makes LLVM forget where it came from.
#[inline(always)]
fn through_register<T>(pointer: *const T) -> *const T {
    cfg_if::cfg_if! {
        if #[cfg(all(
            any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "arm64ec"),
            not(miri),
        ))] {
            let mut pointer = pointer;
            // SAFETY: the template is only a comment, so the pointer comes back as it went in.
            unsafe {
                core::arch::asm!("/* {} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
            }
            pointer
        } else {
            pointer
        }
    }
}
