//! The project's checks, as `cargo xtask STEP...`. `docs/testing.md` lists the tools they need.

mod command;
mod inlining;
mod lint;
mod machine;
mod memcheck;
mod probe;
mod suite;

use std::process::ExitCode;
use std::time::Instant;

type Result<T = ()> = std::result::Result<T, String>;

/// A name, what it checks, and how.
type Step = (&'static str, &'static str, fn() -> Result);

#[rustfmt::skip]
const STEPS: &[Step] = &[
    ("fmt", "rustfmt", lint::fmt),
    ("python", "ruff and mypy", lint::python),
    ("check", "the lock file, and the library with no features and with all", lint::check),
    ("clippy", "clippy on x86_64, on aarch64 and without intrinsics", lint::clippy),
    ("doc", "rustdoc without warnings", lint::doc),
    ("test", "`cargo test`, on every backend of this processor", suite::native),
    ("published", "other people's vectors, if BITLANE_VECTORS names them", suite::published),
    ("quickstart", "the README's example", suite::quickstart),
    ("x86", "the suite on older x86_64 processors", suite::older_x86),
    ("vaes", "the suite on an emulated processor with VAES", suite::vaes),
    ("aarch64", "the suite on aarch64, with and without AES", suite::aarch64),
    ("no-std", "builds for Cortex-M3 and the soft-float targets", lint::no_std),
    ("stack", "unoptimised code on a 128 KiB stack", probe::stack),
    ("portable", "no intrinsics under `--cfg bitlane_portable` or `--cfg miri`", inlining::portable),
    ("release", "release builds against the references", probe::release),
    ("inlining", "no intrinsic or vector wrapper is left as a function", inlining::guard),
    ("memcheck", "no branch or address depends on a secret", memcheck::check),
];

/// Steps that `ci` leaves out, since it must stay under 25 minutes.
#[rustfmt::skip]
const SLOW_STEPS: &[Step] = &[
    ("foreign", "the suite on a 32-bit and on a big-endian target", suite::foreign),
];

fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let Some(steps) = select(&names) else {
        eprintln!(
            "usage: cargo xtask STEP...\n\n  {:12}every step below",
            "ci"
        );
        for (name, about, _) in STEPS {
            eprintln!("  {name:12}{about}");
        }
        for (name, about, _) in SLOW_STEPS {
            eprintln!("  {name:12}{about} (slow, and not part of ci)");
        }
        return ExitCode::FAILURE;
    };

    let mut summary = String::new();
    let mut status = ExitCode::SUCCESS;
    for (name, about, run) in steps {
        eprintln!("\n=== {name}: {about}");
        let start = Instant::now();
        let verdict = run().map(|()| "ok".into()).unwrap_or_else(|error| {
            status = ExitCode::FAILURE;
            format!("FAILED: {error}")
        });
        summary += &format!("{name:12}{:4} s  {verdict}\n", start.elapsed().as_secs());
    }
    eprint!("\n{summary}");
    status
}

fn select(names: &[String]) -> Option<Vec<&'static Step>> {
    let find = |name: &String| STEPS.iter().chain(SLOW_STEPS).find(|step| step.0 == name);
    match names {
        [] => None,
        [only] if only == "ci" => Some(STEPS.iter().collect()),
        _ => names.iter().map(find).collect(),
    }
}
