//! Runs every operation of every type on every backend, on a small stack.
//!
//! `cargo xtask` reads this program's symbols, runs it unoptimised, and runs it under memcheck.
//! With the argument `answers` it compares with the references instead, and with `leak-branch`
//! or `leak-address` it is the control that memcheck must flag.

use std::hint::black_box;

use bitlane_tests::exercise::{self, Marks};
use bitlane_tests::{ALGORITHMS, expected};

#[cfg(bitlane_memcheck)]
const MARKS: Marks = Marks {
    secret: bitlane_simd::memcheck::mark_secret,
    public: bitlane_simd::memcheck::mark_public,
};
#[cfg(not(bitlane_memcheck))]
const MARKS: Marks = Marks::NONE;

fn main() {
    expected::assert_backends();
    match std::env::args().nth(1).as_deref() {
        None => exercise::everything(MARKS),
        Some("answers") => answers(),
        Some("leak-branch") => control(leak_branch),
        Some("leak-address") => control(leak_address),
        Some(other) => panic!("unknown argument {other}"),
    }
}

/// The suite is built with debug assertions, and so misses the unrolled code that users run.
fn answers() {
    for algorithm in ALGORITHMS {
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

/// Leaks what a real cipher returns, so that a flag also shows that the marks pass through it.
fn control(public: fn(&mut [u8])) {
    let algorithm = &ALGORITHMS[0];
    let backend = algorithm.backends().next().unwrap();
    exercise::one(algorithm, backend, Marks { public, ..MARKS });
}

#[inline(never)]
fn leak_branch(secret: &mut [u8]) {
    if secret.first().is_some_and(|byte| byte & 1 == 1) {
        black_box(());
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
