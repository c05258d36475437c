//! The boards of qemu, which print and exit by semihosting.

#[cfg_attr(target_arch = "arm", path = "thumb.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
mod cpu;

pub use cpu::{RAM, stack_pointer};

/// Where `emulators/qemu-marks.c` watches. A plugin sees the address of a store, but not its value.
const MARKS: *mut u8 = (RAM + 0x30_0000) as _;

/// Hands `value` to the host.
#[inline(never)]
pub fn mark(value: u16) {
    // SAFETY: this is RAM that nothing else uses.
    unsafe { MARKS.wrapping_add(value.into()).write_volatile(0) };
    // SAFETY: the template is empty. It keeps work from being moved across the mark.
    unsafe { core::arch::asm!("") };
}

/// Writes to the emulator's standard error.
pub fn print(text: &str) {
    const SYS_WRITEC: u32 = 3;
    for byte in text.as_bytes() {
        // SAFETY: this call only reads `byte`.
        unsafe { cpu::semihost(SYS_WRITEC, byte) };
    }
}

/// Ends the run.
pub fn exit(status: u8) -> ! {
    const SYS_EXIT_EXTENDED: u32 = 0x20;
    const APPLICATION_EXIT: u32 = 0x2_0026;
    mark(super::EXIT | u16::from(status));
    loop {
        // SAFETY: this call only reads the two words.
        unsafe { cpu::semihost(SYS_EXIT_EXTENDED, &[APPLICATION_EXIT, status.into()]) };
    }
}
