//! Runs every operation of every type on every backend, on a small stack.
//!
//! `cargo xtask` reads this program's symbols, runs it unoptimised, and runs it under memcheck.
//!
//! | argument | what it does instead |
//! | --- | --- |
//! | `brief` | less |
//! | `answers` | compares with the references |
//! | `trace [every-length]` | marks a region for each algorithm and backend, for a tracer |
//! | `count` | the same for one call in each direction, for a count of instructions |
//! | `count streams` | that, and the stream ciphers too |
//! | `list` | names each algorithm and the backends that it has on any processor; `arm/neon` is `neon` on 32-bit Arm |
//! | `leak-branch`, `leak-address` | leaks, as a control |

use bitlane::Backend;
use bitlane_tests::probe::exercise::{self, Extent, Marks};
use bitlane_tests::{
    ALGORITHMS, Algorithm, probe::count, probe::leaks, probe::trace, run::coverage, run::expected,
};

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
        ["answers"] => expected::checked_algorithms().for_each(answers),
        ["count"] => expected::subjects()
            .for_each(|(algorithm, backend)| count::regions(algorithm, backend, count::counted)),
        ["count", "streams"] => expected::subjects().for_each(|(algorithm, backend)| {
            count::regions(algorithm, backend, count::counted);
            count::streams(algorithm, backend);
        }),
        ["list"] => ALGORITHMS.iter().for_each(list),
        ["trace"] => regions(Extent::Brief),
        ["trace", "every-length"] => regions(Extent::EveryLength),
        ["trace", leak] => return control(leak, trace::marks(), trace::region),
        [leak] => return control(leak, MARKS, exercise::one),
        _ => panic!("unknown arguments {arguments:?}"),
    }
    // Only the observer knows what this run has shown.
    if let Ok(check) = std::env::var("BITLANE_CHECK") {
        expected::subjects()
            .for_each(|(algorithm, backend)| coverage::record(&check, algorithm, backend));
    }
}

fn regions(extent: Extent) {
    let marks = trace::marks();
    for (algorithm, backend) in expected::subjects() {
        trace::region(algorithm, backend, marks, extent);
    }
}

/// The suite is built with debug assertions, and so misses the unrolled code that users run.
fn answers(algorithm: &Algorithm) {
    let backends: Vec<_> = algorithm.backends().collect();
    exercise::answers(algorithm, &backends, 5435);
    for backend in backends {
        coverage::record("bytes", algorithm, backend);
    }
}

fn list(algorithm: &Algorithm) {
    let backends = algorithm.family.backends.iter().map(Backend::to_string);
    let backends = backends.chain(algorithm.family.neon_on_arm32.then(|| "arm/neon".into()));
    println!(
        "{} {}",
        algorithm.label(),
        backends.collect::<Vec<_>>().join(" ")
    );
}

fn control(leak: &str, marks: Marks, run: fn(&Algorithm, Backend, Marks, Extent)) {
    let public = match leak {
        "leak-branch" => leaks::leak_branch,
        "leak-address" => leaks::leak_address,
        _ => panic!("unknown argument {leak}"),
    };
    let algorithm = &ALGORITHMS[0];
    run(
        algorithm,
        algorithm.backends().next().unwrap(),
        Marks { public, ..marks },
        Extent::Brief,
    );
}
