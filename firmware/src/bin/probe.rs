//! The suite's whole catalog on Cortex-M: every operation under several secrets, for a comparison of
//! traces, and then answers against the naive references.

#![no_std]
#![no_main]

use bitlane::Backend::Portable;
use bitlane_firmware::board::{BEGIN, END, TRACED, exit, mark, print};
use bitlane_tests::probe::exercise::{self, Extent, Marks};
use bitlane_tests::{ALGORITHMS, Algorithm, probe::leaks};
use core::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Zeros, ones, noise, and runs of carries.
static PATTERNS: [[u8; 2]; 4] = [[0, 0], [0, 0xff], [0xff, 0], [0x01, 0xfe]];

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    for algorithm in ALGORITHMS {
        trace(algorithm, Marks::NONE.public);
    }
    trace(&ALGORITHMS[0], leaks::leak_branch);
    trace(&ALGORITHMS[0], leaks::leak_address);
    mark(TRACED);

    for algorithm in ALGORITHMS {
        HEAP.empty();
        exercise::answers(algorithm, &[Portable], 2100);
        print(&(algorithm.label() + "\n"));
    }
    exit(0)
}

#[inline(never)]
fn trace(algorithm: &Algorithm, public: fn(&mut [u8])) {
    for &pattern in black_box(&PATTERNS[..]) {
        HEAP.empty();
        let marks = Marks {
            public,
            ..Marks::with_pattern(pattern)
        };
        mark(BEGIN);
        exercise::one(algorithm, Portable, black_box(marks), Extent::Brief);
        mark(END);
    }
}

/// Frees nothing until it is emptied, so that every run gets the same addresses.
struct Heap(AtomicUsize);

#[global_allocator]
static HEAP: Heap = Heap(AtomicUsize::new(Heap::START));

impl Heap {
    /// The board's 16 MiB of external RAM.
    const START: usize = 0x2100_0000;
    const END: usize = 0x2200_0000;

    /// Only `main` and `trace` call this, when nothing is allocated.
    fn empty(&self) {
        self.0.store(Self::START, Relaxed);
    }
}

// SAFETY: each block is aligned, lies past those before it, and is in RAM that nothing else uses.
// There is one thread, and no interrupt.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = self.0.load(Relaxed).next_multiple_of(layout.align());
        if layout.size() > Self::END - start {
            return core::ptr::null_mut();
        }
        self.0.store(start + layout.size(), Relaxed);
        start as *mut u8
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
