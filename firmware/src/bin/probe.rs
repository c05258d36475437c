//! The suite's whole catalog on a 32-bit core: every operation under several secrets, for a comparison of
//! traces, and then answers against the naive references, and the check of what calls leave on the stack.

#![no_std]
#![no_main]

use bitlane::Backend::Portable;
use bitlane_firmware::board::{BEGIN, END, RAM, TRACED, exit, mark, print};
use bitlane_tests::probe::exercise::{self, Extent, Marks};
use bitlane_tests::residue::{self, Run};
use bitlane_tests::{ALGORITHMS, Algorithm, arena::Arena, probe::leaks};
use core::hint::black_box;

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

    let (run, mut clean) = (&mut Run::new(), true);
    residue::assert_controls_are_found(run, &HEAP);
    for algorithm in ALGORITHMS {
        // SAFETY: nothing is returned.
        unsafe { HEAP.rewinding(|| exercise::answers(algorithm, &[Portable], 2100)) };
        clean &= residue::is_clean(run, &HEAP, algorithm, Portable, print_line);
        print_line(&algorithm.label());
    }
    exit((!clean).into())
}

fn print_line(text: &str) {
    print(text);
    print("\n");
}

#[inline(never)]
fn trace(algorithm: &Algorithm, public: fn(&mut [u8])) {
    for &pattern in black_box(&PATTERNS[..]) {
        let marks = Marks {
            public,
            ..Marks::with_pattern(pattern)
        };
        mark(BEGIN);
        // SAFETY: nothing is returned. Each run gets the same addresses.
        unsafe {
            HEAP.rewinding(|| exercise::one(algorithm, Portable, black_box(marks), Extent::Brief))
        };
        mark(END);
    }
}

// SAFETY: nothing else uses these 16 MiB of RAM. There is one thread, and no interrupt.
#[global_allocator]
static HEAP: Arena = unsafe { Arena::new((RAM + (16 << 20)) as *mut u8, 16 << 20) };
