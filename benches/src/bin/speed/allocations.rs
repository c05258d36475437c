//! Counts the program's allocations.

use bitlane_benches::Job;
use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

static COUNT: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: every request goes unchanged to the system's allocator. The provided `realloc` and
// `alloc_zeroed` call `alloc`, so they are counted too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.fetch_add(1, Relaxed);
        // SAFETY: the caller keeps the contract of this same method.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How often the job's first call allocates.
pub fn in_one_call(mut job: Job) -> usize {
    assert!(COUNT.load(Relaxed) > 0, "making the job allocated, unseen");
    let mut since_mark = 0;
    job.once_between(|| since_mark = COUNT.swap(0, Relaxed));
    since_mark
}
