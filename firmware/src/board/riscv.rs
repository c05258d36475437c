//! qemu's `virt` board, with a 32-bit RISC-V core.

use core::arch::{asm, global_asm};

/// The address of 128 MiB of RAM, which also holds the program. The stack starts 4 MiB in.
pub const RAM: usize = 0x8000_0000;

global_asm!(
    ".section .start,\"ax\"",
    ".globl start",
    "start: li sp, {ram} + 0x400000",
    "tail main",
    ram = const RAM,
);

/// Asks the emulator for an `operation`.
///
/// # Safety
///
/// The operation must only read, and no more than the `argument`.
pub unsafe fn semihost<T>(operation: u32, argument: &T) {
    // SAFETY: by the caller's promise. The emulator knows the three instructions only if they are
    // uncompressed and on one page.
    unsafe {
        asm!(
            ".balign 16",
            ".option push",
            ".option norvc",
            "slli zero, zero, 31",
            "ebreak",
            "srai zero, zero, 7",
            ".option pop",
            inout("a0") operation => _,
            in("a1") argument,
        );
    }
}

#[inline(always)]
pub fn stack_pointer() -> *mut u8 {
    let pointer;
    // SAFETY: it only copies a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer) };
    pointer
}
