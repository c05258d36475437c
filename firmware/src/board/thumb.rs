//! qemu's MPS2 boards. Their Cortex-M3 runs code for the Cortex-M0 too.

use core::arch::{asm, global_asm};

/// The address of 4 MiB of RAM, with the stack at the end. 16 MiB further on are another 16.
pub const RAM: usize = 0x2000_0000;

global_asm!(
    ".section .vectors,\"a\"",
    ".word {ram} + 0x400000, start",
    ".section .text.start,\"ax\"",
    ".globl start",
    ".thumb_func",
    // CPACR turns the FPU on, if there is one.
    "start: ldr r0, =0xe000ed88",
    "ldr r1, =0xf00000",
    "str r1, [r0]",
    "bl main",
    ".ltorg",
    ram = const RAM,
);

/// Asks the emulator for an `operation`.
///
/// # Safety
///
/// The operation must only read, and no more than the `argument`.
pub unsafe fn semihost<T>(operation: u32, argument: &T) {
    // SAFETY: by the caller's promise.
    unsafe { asm!("bkpt 0xab", inout("r0") operation => _, in("r1") argument) };
}

#[inline(always)]
pub fn stack_pointer() -> *mut u8 {
    let pointer;
    // SAFETY: it only copies a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer) };
    pointer
}
