//! The known answers of every type in the catalog. It prints a line for each backend and algorithm
//! that has passed, and panics at the first fault.
//!
//! | arguments | what it does |
//! | --- | --- |
//! | `BACKEND...` | checks that the build has exactly these backends, slowest first, and runs on each |
//! | `wrong-answer` | runs one sweep against a digest with one bit changed, as a control |

#[allow(dead_code, reason = "the sweeps stand in for its single calls")]
#[path = "../../../tests/src/bin/guest/answers.rs"]
mod answers;
#[allow(dead_code, reason = "the rest of the suite is not here")]
#[path = "../../../tests/tests/suite/harness.rs"]
mod harness;
#[allow(unused_imports, reason = "its test is not here")]
#[path = "../../../tests/tests/suite/bytes/sweep.rs"]
mod sweep;

use answers::Source;
use bitlane::Backend;
use bitlane_tests::probe::exercise::{self, Extent, Marks};
use bitlane_tests::{ALGORITHMS, Algorithm};
use bitlane_wasm::print;

fn main() {
    let arguments = bitlane_wasm::start();
    if arguments == ["wrong-answer"] {
        let mut digest = sweep::expected_digest(&ALGORITHMS[0]);
        digest[0] ^= 1;
        return sweep::assert_digest(&ALGORITHMS[0], &digest);
    }
    let backends: Vec<_> = Backend::available().collect();
    let names: Vec<_> = backends.iter().map(Backend::to_string).collect();
    assert_eq!(names, arguments, "the backends are not those expected");

    for algorithm in ALGORITHMS {
        // A panic cannot unwind here, so nothing else would say what it was about.
        print(&format!("checking {}", algorithm.label()));
        check(algorithm, &backends);
        for backend in &backends {
            print(&format!("passed {backend} {}", algorithm.label()));
        }
    }
}

fn check(algorithm: &Algorithm, backends: &[Backend]) {
    let chosen = (algorithm.new)(&algorithm.input(0, 0).key).backend();
    assert_eq!(Some(&chosen), backends.last());
    assert!(algorithm.backends().eq(backends.iter().rev().copied()));

    sweep::assert_digest(algorithm, &sweep::expected_digest(algorithm));
    let references = other_calls(algorithm, Source::Reference);
    for &backend in backends {
        let outputs = other_calls(algorithm, Source::Backend(backend));
        assert_eq!(outputs.len(), references.len());
        for ((case, output), (_, reference)) in outputs.iter().zip(&references) {
            assert!(output == reference, "the {case} is wrong on {backend}");
        }
        exercise::one(algorithm, backend, Marks::NONE, Extent::Whole);
    }
}

/// The name and the output of each batch, keystream and stream.
fn other_calls(algorithm: &Algorithm, source: Source) -> Vec<(String, Vec<u8>)> {
    let mut outputs = Vec::new();
    answers::other_calls(algorithm, source, &mut |case, output| {
        outputs.push((case, output));
    });
    outputs
}
