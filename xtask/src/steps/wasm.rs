//! WebAssembly in Node, with and without `simd128`.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, program, root, toolchain_cargo};
use crate::plumbing::{coverage, probe};

const RUNNER: &str = "wasm/run.mjs";

/// What the matrix calls a build, its compiler flags, and the backends that it must have.
type Build = (&'static str, &'static str, &'static str);

const SCALAR: Build = ("wasm32", "", "portable");
const SIMD128: Build = (
    "wasm32-simd",
    "-Ctarget-feature=+simd128",
    "portable simd128",
);

/// The known answers in both builds, and the tests of each operation on `simd128`.
pub fn check(profile: &str) -> Result {
    answers(SCALAR, profile)?;
    answers(SIMD128, profile)?;
    cargo(SIMD128, "clippy --package bitlane-simd").run()?;
    // The test harness cannot print there, so only a failure shows: as a trap in the test's function.
    cargo(SIMD128, "test --package bitlane-simd --test simd")
        .args(["--profile", profile])
        .run()
}

/// The same for the code that users run, and what its calls leave on the stack.
pub fn release() -> Result {
    check("release")?;
    [SCALAR, SIMD128].into_iter().try_for_each(|build| {
        let path = compile(build, "release", "wasm-residue")?;
        run_check("residue-3", build, &path)
    })
}

fn answers(build: Build, profile: &str) -> Result {
    let path = compile(build, profile, "wasm-answers")?;
    for (arguments, complaint) in [
        ("wrong-answer", "another digest"),
        ("portable neon", "not those expected"),
    ] {
        let (succeeded, output) = node(&path, arguments)?;
        if succeeded || !output.contains(complaint) {
            return Err(format!("{output}the control `{arguments}` was missed"));
        }
    }
    run_check("bytes", build, &path)
}

/// Runs a program to success, and records what it says has passed.
fn run_check(check: &str, (processor, _, backends): Build, path: &str) -> Result {
    let (succeeded, output) = node(path, backends)?;
    let passed: Vec<_> = (output.lines())
        .filter_map(|line| line.strip_prefix("passed ")?.split_once(' '))
        .collect();
    if !succeeded || passed.is_empty() {
        return Err(format!("{output}`{check}` failed on {processor}"));
    }
    let count = passed.len() / backends.split(' ').count();
    eprintln!("{count} algorithms passed `{check}` on {processor}, with each of `{backends}`");
    let record = |(backend, algorithm)| coverage::record_on(check, processor, backend, algorithm);
    passed.into_iter().try_for_each(record)
}

/// Builds a program of `wasm/`, and returns its path.
fn compile(build: Build, profile: &str, name: &str) -> Result<String> {
    let mut command = cargo(build, "build --package bitlane-wasm --features checks");
    command.args(["--profile", profile, "--bin", name]);
    probe::executable(command.words("--message-format json-render-diagnostics"))
}

/// Whether a program succeeds, and all that it prints.
fn node(path: &str, arguments: &str) -> Result<(bool, String)> {
    let mut node = program("node");
    let output = node.args([RUNNER, path]).words(arguments).capture()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
    Ok((output.status.success(), text))
}

/// Times both builds, even if the first misses a target.
pub fn speed() -> Result {
    let words = "run --release --package bitlane-wasm --features speed --bin wasm-speed";
    let [scalar, simd128] = [SCALAR, SIMD128].map(|build| cargo(build, words).run());
    scalar.and(simd128)
}

/// A cargo command that builds for WebAssembly, and runs programs in Node.
fn cargo((folder, flags, _): Build, words: &str) -> Command {
    let mut command = toolchain_cargo("BITLANE_CROSS_RUST", folder, words);
    let runner = root().join(RUNNER);
    command
        .args(["--target", "wasm32-unknown-unknown", "--config"])
        .arg(format!(
            "target.wasm32-unknown-unknown.runner=['node','{}']",
            runner.display()
        ))
        // The catalog links `getrandom`, but never calls it.
        .env(
            "RUSTFLAGS",
            format!("{flags} -Dwarnings --cfg=getrandom_backend=\"unsupported\""),
        );
    command
}
