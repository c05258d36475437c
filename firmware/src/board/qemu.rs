//! qemu's MPS2 board. Its Cortex-M3 runs code for the Cortex-M0 too.

use core::arch::{asm, global_asm};

global_asm!(".section .vectors,\"a\"", ".word 0x20400000, main");

/// Where `emulators/qemu-marks.c` watches. A plugin sees the address of a store, but not its value.
const MARKS: *mut u8 = 0x2030_0000 as _;

/// Hands `value` to the host.
#[inline(never)]
pub fn mark(value: u16) {
    // SAFETY: this is RAM that nothing else uses.
    unsafe { MARKS.wrapping_add(value.into()).write_volatile(0) };
    // SAFETY: the template is empty. It keeps work from being moved across the mark.
    unsafe { asm!("") };
}

/// Writes to the emulator's standard error.
pub fn print(text: &str) {
    const SYS_WRITEC: u32 = 3;
    for byte in text.as_bytes() {
        // SAFETY: a semihosting call, which only reads `byte`.
        unsafe { asm!("bkpt 0xab", inout("r0") SYS_WRITEC => _, in("r1") byte) };
    }
}

/// Ends the run.
pub fn exit(status: u8) -> ! {
    const SYS_EXIT_EXTENDED: u32 = 0x20;
    const APPLICATION_EXIT: u32 = 0x2_0026;
    mark(super::EXIT | u16::from(status));
    loop {
        let reason = [APPLICATION_EXIT, status.into()];
        // SAFETY: a semihosting call, which only reads `reason`.
        unsafe { asm!("bkpt 0xab", inout("r0") SYS_EXIT_EXTENDED => _, in("r1") &reason) };
    }
}

#[inline(always)]
pub fn stack_pointer() -> *mut u8 {
    let pointer;
    // SAFETY: it only copies a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer) };
    pointer
}
