//! Runs every operation of every type on every backend, on a small stack.
//!
//! `cargo xtask` reads this program's symbols, runs it unoptimised, and runs it under memcheck.
//! With the argument `brief` it does less, with `answers` it compares with the references, and with
//! `trace` it runs under a tracer. With `leak-branch` or `leak-address` it is a control.

use std::hint::black_box;

use bitlane::Backend;
use bitlane_tests::exercise::{self, Extent, Marks};
use bitlane_tests::{ALGORITHMS, Algorithm, expected, trace};

#[cfg(bitlane_memcheck)]
const MARKS: Marks = Marks {
    secret: bitlane_simd::memcheck::mark_secret,
    public: bitlane_simd::memcheck::mark_public,
    ..Marks::NONE
};
#[cfg(not(bitlane_memcheck))]
const MARKS: Marks = Marks::NONE;

fn main() {
    expected::assert_backends();
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => exercise::everything(MARKS, Extent::Whole),
        ["brief"] => exercise::everything(MARKS, Extent::Brief),
        ["answers"] => answers(),
        ["trace"] => {
            let marks = trace::marks();
            exercise::subjects()
                .for_each(|(algorithm, backend)| trace::region(algorithm, backend, marks));
        }
        ["trace", leak] => control(leak, trace::marks(), trace::region),
        [leak] => control(leak, MARKS, |algorithm, backend, marks| {
            exercise::one(algorithm, backend, marks, Extent::Brief);
        }),
        _ => panic!("unknown arguments {arguments:?}"),
    }
}

/// The suite is built with debug assertions, and so misses the unrolled code that users run.
fn answers() {
    for algorithm in expected::checked_algorithms() {
        for (ad_len, len) in [(0, 0), (5, 7), (40, 64), (0, 127), (300, 275), (19, 4411)] {
            let input = algorithm.input(ad_len, len);
            let expected = (algorithm.reference)(&input);
            for backend in algorithm.backends() {
                let keyed = algorithm.keyed(&input.key, backend);
                let opened = keyed.decrypt(&input, &expected);
                let right = keyed.encrypt(&input) == expected
                    && opened.is_none_or(|opened| opened == input.message);
                assert!(right, "{algorithm} on {backend}, at length {len}");
            }
        }
    }
}

/// Leaks what a real cipher returns, so that a flag also shows that secrets pass through it.
fn control(leak: &str, marks: Marks, run: fn(&Algorithm, Backend, Marks)) {
    let public = match leak {
        "leak-branch" => leak_branch,
        "leak-address" => leak_address,
        _ => panic!("unknown argument {leak}"),
    };
    let algorithm = &ALGORITHMS[0];
    run(
        algorithm,
        algorithm.backends().next().unwrap(),
        Marks { public, ..marks },
    );
}

#[inline(never)]
fn leak_branch(secret: &mut [u8]) {
    if secret.first().is_some_and(|byte| byte & 1 == 1) {
        black_box(0u8);
    }
    (MARKS.public)(secret);
}

#[inline(never)]
fn leak_address(secret: &mut [u8]) {
    if let Some(&byte) = secret.first() {
        black_box(black_box(&[0u8; 256])[usize::from(byte)]);
    }
    (MARKS.public)(secret);
}
