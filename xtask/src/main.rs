//! The project's checks, as `cargo xtask STEP...`. `docs/testing.md` lists the tools they need.

mod command;
mod files;
mod firmware;
mod inlining;
mod lint;
mod machine;
mod memcheck;
mod mutants;
mod probe;
mod schedule;
mod suite;
mod trace;
mod vpclmulqdq;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, String>;

/// A name, what it checks, and how.
type Step = (&'static str, &'static str, fn() -> Result);

/// They start in this order: first those whose builds the others reuse.
#[rustfmt::skip]
const STEPS: &[Step] = &[
    ("fmt", "rustfmt", lint::fmt),
    ("test", "`cargo test`, on every backend of this processor", suite::native),
    ("aarch64", "the suite on aarch64, with and without AES", suite::aarch64),
    ("inlining", "no intrinsic or vector wrapper is left as a function", || inlining::guard("release")),
    ("x86", "the suite on older x86_64 processors", suite::older_x86),
    ("vaes", "the suite on an emulated processor with VAES", suite::vaes),
    ("published", "other people's vectors, if BITLANE_VECTORS names them", suite::published),
    ("interop", "both directions against libgcrypt, OpenSSL and ring", suite::interop),
    ("cortex-m3", "known answers on an emulated Cortex-M3, and its multiplies", firmware::cortex_m3),
    ("no-std", "builds for the soft-float targets", lint::no_std),
    ("clippy", "clippy on x86_64, on aarch64 and without intrinsics", lint::clippy),
    ("stack", "unoptimised code on a 128 KiB stack", probe::stack),
    ("memcheck", "no branch or address depends on a secret", || memcheck::check("release")),
    ("release", "release builds against the references", probe::release),
    ("vpclmulqdq", "GCM on VAES and VPCLMULQDQ, emulated if need be", vpclmulqdq::check),
    ("portable", "no intrinsics under `--cfg bitlane_portable` or `--cfg miri`", inlining::portable),
    ("quickstart", "the README's example", suite::quickstart),
    ("doc", "rustdoc without warnings", lint::doc),
    ("check", "the lock file, and the library with no features and with all", lint::check),
    ("python", "ruff and mypy", lint::python),
];

/// Steps that `ci` leaves out, since it must stay under 25 minutes.
#[rustfmt::skip]
const SLOW_STEPS: &[Step] = &[
    ("emulated", "what `vaes` and `aarch64` leave out of the suite", suite::emulated_long),
    ("inlining-s", "inlining, at opt-level \"s\"", || inlining::guard("small")),
    ("memcheck-s", "memcheck, at opt-level \"s\"", || memcheck::check("small")),
    ("trace-arm", "equal traces under different secrets, on aarch64", trace::aarch64),
    ("trace-vaes", "the same with VAES and VPCLMULQDQ, a step at a time", trace::vaes),
    ("embedded", "every microcontroller, with speed, flash and stack", firmware::every_core),
    ("mutants", "cargo-mutants for an hour", mutants::run),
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

    let passed = match steps[..] {
        [(name, about, run)] => {
            eprintln!("\n=== {name}: {about}");
            run()
                .inspect_err(|error| eprintln!("{name} FAILED: {error}"))
                .is_ok()
        }
        _ => schedule::side_by_side(&steps.iter().map(|step| step.0).collect::<Vec<_>>()),
    };
    if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn select(names: &[String]) -> Option<Vec<&'static Step>> {
    let find = |name: &String| STEPS.iter().chain(SLOW_STEPS).find(|step| step.0 == name);
    match names {
        [] => None,
        [only] if only == "ci" => Some(STEPS.iter().collect()),
        _ => names.iter().map(find).collect(),
    }
}
