//! Checks that no call leaves a secret on the stack in linear memory. It prints a line for each backend
//! and algorithm that has passed.

use std::process::ExitCode;

use bitlane_tests::residue::{self, Run};
use bitlane_tests::{arena::Arena, run::expected};
use bitlane_wasm::print;

const HEAP_LEN: usize = 16 << 20;
static mut HEAP: [u8; HEAP_LEN] = [0; _];

// SAFETY: nothing else names `HEAP`, and there are no threads.
#[global_allocator]
static ARENA: Arena = unsafe { Arena::new((&raw mut HEAP).cast(), HEAP_LEN) };

fn main() -> ExitCode {
    bitlane_wasm::start();
    let run = &mut Run::new();
    residue::assert_controls_are_found(run, &ARENA);
    let mut status = ExitCode::SUCCESS;
    for (algorithm, backend) in expected::subjects() {
        if residue::is_clean(run, &ARENA, algorithm, backend, print) {
            print(&format!("passed {backend} {}", algorithm.label()));
        } else {
            status = ExitCode::FAILURE;
        }
    }
    status
}
