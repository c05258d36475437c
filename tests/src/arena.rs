//! An allocator that can give the same addresses again, for checks that compare whole runs.

use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Frees nothing until it is rewound.
pub struct Arena {
    start: *mut u8,
    len: usize,
    used: AtomicUsize,
}

// SAFETY: `new` demands a program with one thread.
unsafe impl Sync for Arena {}

impl Arena {
    /// # Safety
    ///
    /// Nothing else may use the `len` bytes at `start`. The program must have one thread, and no interrupts.
    pub const unsafe fn new(start: *mut u8, len: usize) -> Self {
        let used = AtomicUsize::new(0);
        Self { start, len, used }
    }

    /// Runs `work`, and then takes back all that it allocated.
    ///
    /// # Safety
    ///
    /// None of that may outlive `work`.
    pub unsafe fn rewinding(&self, work: impl FnOnce()) {
        let used = self.used.load(Relaxed);
        work();
        self.used.store(used, Relaxed);
    }
}

// SAFETY: each block is aligned, lies past those still in use, and is in memory that nothing else uses.
unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let free = self.start.addr() + self.used.load(Relaxed);
        let offset = free.next_multiple_of(layout.align()) - self.start.addr();
        if layout.size() > self.len.saturating_sub(offset) {
            return core::ptr::null_mut();
        }
        self.used.store(offset + layout.size(), Relaxed);
        self.start.wrapping_add(offset)
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
