//! Checks that no call leaves a secret on the stack or in the vector registers. It has one thread and
//! needs no files, so it runs under Bochs too.
//!
//! It prints the label and the backend of each subject that is clean. The argument `dit` adds a check of
//! Arm's timing bit.

use std::process::ExitCode;

use bitlane_tests::residue::{self, Run};
use bitlane_tests::{arena::Arena, run::expected};

const HEAP_LEN: usize = 16 << 20;
static mut HEAP: [u8; HEAP_LEN] = [0; _];

// SAFETY: nothing else names `HEAP`, and no thread is started.
#[global_allocator]
static ARENA: Arena = unsafe { Arena::new((&raw mut HEAP).cast(), HEAP_LEN) };

fn main() -> ExitCode {
    expected::assert_backends();
    #[cfg(target_arch = "aarch64")]
    if std::env::args().any(|argument| argument == "dit") {
        residue::timing_bit::assert_guard_sets_it();
    }
    let run = &mut Run::new();
    residue::assert_controls_are_found(run, &ARENA);
    let mut status = ExitCode::SUCCESS;
    for (algorithm, backend) in expected::subjects() {
        if residue::is_clean(run, &ARENA, algorithm, backend, |finding| {
            eprintln!("{finding}")
        }) {
            println!("{} {backend}", algorithm.label());
        } else {
            status = ExitCode::FAILURE;
        }
    }
    status
}
