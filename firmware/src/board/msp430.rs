//! mspdebug's simulator, with a breakpoint at [`mark`].

use core::arch::{asm, global_asm};

global_asm!(
    ".section .text.start,\"ax\"",
    ".globl _start",
    "_start: mov #0xff00, r1",
    "call #main",
    ".section .vectors,\"a\"",
    ".short _start",
    include_str!("mspabi.s"),
);

/// Hands `value` to the host, which reads it from the register of the first argument.
#[inline(never)]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
pub extern "C" fn mark(value: u16) {
    // SAFETY: the template is empty.
    unsafe { asm!("", in("r12") value) };
}

/// Ends the run.
pub fn exit(status: u8) -> ! {
    loop {
        mark(super::EXIT | u16::from(status));
    }
}

#[inline(always)]
pub fn stack_pointer() -> *mut u8 {
    let address: usize;
    // SAFETY: it only copies a register.
    unsafe { asm!("mov r1, {}", out(reg) address) };
    address as _
}
