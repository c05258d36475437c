//! An ATmega1284P or an ATmega328P, under `emulators/avr-run.c`.

use core::arch::asm;

const GPIOR0: *mut u8 = 0x3e as _;
const GPIOR1: *mut u8 = 0x4a as _;
const SP: *const u16 = 0x5d as _;

/// Hands `value` to the host.
#[inline(never)]
pub fn mark(value: u16) {
    let [low, high] = value.to_le_bytes();
    // SAFETY: these registers are free for any use. The empty template keeps work on its side.
    unsafe {
        GPIOR0.write_volatile(low);
        GPIOR1.write_volatile(high);
        asm!("");
    }
}

/// Ends the run.
pub fn exit(status: u8) -> ! {
    loop {
        mark(super::EXIT | u16::from(status));
    }
}

#[inline(always)]
pub fn stack_pointer() -> *mut u8 {
    // SAFETY: the register is mapped there. It points below the last byte in use.
    (unsafe { SP.read_volatile() } + 1) as _
}

/// The bytes between the program's variables and the stack, less a few for the frame of `stack_depth`.
#[inline(always)]
pub fn free_ram() -> usize {
    unsafe extern "C" {
        /// The linker puts it after the last variable.
        static __heap_start: u8;
    }
    stack_pointer() as usize - &raw const __heap_start as usize - 24
}
