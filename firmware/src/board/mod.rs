//! The way out of an emulator.
//!
//! Each board has `mark`, which hands the host a value below [`EXIT`], and has it note the time;
//! `exit`, which ends the run with a status; and `stack_pointer`.

#[cfg_attr(target_arch = "arm", path = "thumb.rs")]
#[cfg_attr(target_arch = "avr", path = "avr.rs")]
#[cfg_attr(target_arch = "msp430", path = "msp430.rs")]
mod this;

#[cfg(target_arch = "arm")]
pub use this::print;
pub use this::{exit, mark};

/// The mark before a region whose trace must not depend on secrets.
pub const BEGIN: u16 = 1;
/// The mark after one.
pub const END: u16 = 2;
/// The mark after the last one.
pub const TRACED: u16 = 3;

/// Added to a status, to make the last mark of a run.
pub const EXIT: u16 = 0x8000;

/// The status after a panic.
const PANIC: u8 = 255;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(PANIC)
}

/// How deep a call went, in bytes.
#[derive(Clone, Copy, Default)]
pub struct Depth {
    /// The deepest byte that it wrote.
    pub used: usize,
    /// The deepest that it left other than zero.
    pub unwiped: usize,
}

/// Runs `work`, and looks at up to 8 KiB of the stack.
#[inline(never)]
pub fn stack_depth(work: &mut dyn FnMut()) -> Depth {
    const PAINT: u8 = 0xa5;
    const ROOM: usize = 8192;
    let top = this::stack_pointer();
    let mut depth = ROOM;
    while depth > 0 {
        // SAFETY: this is unused stack. There are no interrupts, and the loop calls nothing.
        unsafe { top.wrapping_sub(depth).write_volatile(PAINT) };
        depth -= 1;
    }
    core::hint::black_box(work)();
    // SAFETY: as above.
    let read = |depth| unsafe { top.wrapping_sub(depth).read_volatile() };
    depth = ROOM;
    while depth > 0 && read(depth) == PAINT {
        depth -= 1;
    }
    let used = depth;
    while depth > 0 && matches!(read(depth), PAINT | 0) {
        depth -= 1;
    }
    Depth {
        used,
        unwiped: depth,
    }
}
