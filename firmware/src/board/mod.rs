//! The way out of an emulator.
//!
//! Each board has `mark`, which hands the host a value below [`EXIT`], and has it note the time;
//! `exit`, which ends the run with a status; and `stack_pointer`.

#[cfg_attr(target_pointer_width = "32", path = "qemu.rs")]
#[cfg_attr(target_arch = "avr", path = "avr.rs")]
#[cfg_attr(target_arch = "msp430", path = "msp430.rs")]
mod this;

#[cfg(target_arch = "avr")]
pub use this::free_ram;
#[cfg(target_pointer_width = "32")]
pub use this::{RAM, print};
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

impl Depth {
    /// The deeper of two, in each sense.
    pub fn max(self, other: Self) -> Self {
        Self {
            used: self.used.max(other.used),
            unwiped: self.unwiped.max(other.unwiped),
        }
    }

    /// Leaves out so many `bytes` at the top.
    pub fn without(self, bytes: usize) -> Self {
        Self {
            used: self.used.saturating_sub(bytes),
            unwiped: self.unwiped.saturating_sub(bytes),
        }
    }
}

/// Runs `work`, and looks at so many bytes of the stack, which must be unused.
#[inline(never)]
pub fn stack_depth(room: usize, work: &mut dyn FnMut()) -> Depth {
    const PAINT: u8 = 0xa5;
    let top = this::stack_pointer();
    let mut depth = room;
    while depth > 0 {
        // SAFETY: this is unused stack. There are no interrupts, and the loop calls nothing.
        unsafe { top.wrapping_sub(depth).write_volatile(PAINT) };
        depth -= 1;
    }
    core::hint::black_box(work)();
    // SAFETY: as above.
    let read = |depth| unsafe { top.wrapping_sub(depth).read_volatile() };
    depth = room;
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
