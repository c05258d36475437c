//! An allocator that starts every block on a cache line. Otherwise one side's vectors might straddle
//! two lines where the other's do not.

use std::alloc::{GlobalAlloc, Layout, System};

const CACHE_LINE: usize = 64;

struct Aligned;

#[global_allocator]
static ALLOCATOR: Aligned = Aligned;

// SAFETY: `System` gets the same layout when a block is freed as when it was allocated, and that
// layout has the size and at least the alignment that were asked for.
unsafe impl GlobalAlloc for Aligned {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match layout.align_to(CACHE_LINE) {
            // SAFETY: the caller promises that the size is not zero.
            Ok(layout) => unsafe { System.alloc(layout) },
            Err(_) => std::ptr::null_mut(),
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if let Ok(layout) = layout.align_to(CACHE_LINE) {
            // SAFETY: `alloc` got this block from `System`, with this layout.
            unsafe { System.dealloc(block, layout) }
        }
    }
}
