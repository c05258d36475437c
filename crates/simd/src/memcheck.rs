//! Client requests for valgrind's memcheck, which reports any branch or address that depends on
//! undefined bytes. With secrets marked undefined, that is a constant-time check.
//!
//! Outside valgrind the requests do nothing.

const MAKE_UNDEFINED: usize = 0x4d43_0001;
const MAKE_DEFINED: usize = 0x4d43_0002;

/// From here on, memcheck reports any branch or address that depends on `bytes`.
#[inline(always)]
pub fn mark_secret(bytes: &mut [u8]) {
    request(MAKE_UNDEFINED, bytes);
}

/// From here on, anything may depend on `bytes`.
#[inline(always)]
pub fn mark_public(bytes: &mut [u8]) {
    request(MAKE_DEFINED, bytes);
}

#[inline(always)]
fn request(code: usize, bytes: &mut [u8]) {
    let address = bytes.as_mut_ptr().expose_provenance();
    let arguments = [code, address, bytes.len(), 0, 0, 0];

    #[cfg(target_arch = "x86_64")]
    // SAFETY: the rotations add up to 128 bits, so the sequence changes only the flags.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &arguments,
            inout("rdx") 0usize => _,
        );
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the rotations add up to 128 bits, so the sequence changes nothing.
    unsafe {
        core::arch::asm!(
            "ror x12, x12, #3", "ror x12, x12, #13", "ror x12, x12, #51", "ror x12, x12, #61",
            "orr x10, x10, x10",
            in("x4") &arguments,
            inout("x3") 0usize => _,
        );
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    compile_error!("`--cfg bitlane_memcheck` needs x86_64 or aarch64");
}
