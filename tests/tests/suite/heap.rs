//! The suite's allocator, which counts allocations and can keep a copy of what is freed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::mem::ManuallyDrop;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    // Without a destructor, since an allocator is still called while a thread ends.
    static FREED: Cell<Option<ManuallyDrop<Vec<u8>>>> = const { Cell::new(None) };
}

/// How often this thread has allocated.
pub fn allocations() -> usize {
    ALLOCATIONS.get()
}

/// The contents of every block that `call` frees, back to back. A block that grows always moves.
pub fn freed_by(call: impl FnOnce()) -> Vec<u8> {
    FREED.set(Some(ManuallyDrop::default()));
    call();
    ManuallyDrop::into_inner(FREED.take().unwrap())
}

struct Watching;

#[global_allocator]
static ALLOCATOR: Watching = Watching;

// SAFETY: every request goes to `System` unchanged.
unsafe impl GlobalAlloc for Watching {
    /// Zeroed, so that a freed block shows only what was put there since.
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // Taken out meanwhile, so that its own growth is not recorded.
        if let Some(mut freed) = FREED.take() {
            // SAFETY: each offset lies in the block. A volatile load gives whatever padding holds.
            freed.extend((0..layout.size()).map(|at| unsafe { pointer.add(at).read_volatile() }));
            FREED.set(Some(freed));
        }
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}
