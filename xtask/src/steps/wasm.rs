//! WebAssembly in Node, with and without `simd128`.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, program, root, toolchain_cargo};
use crate::plumbing::{coverage, probe};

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

fn answers(build @ (processor, _, backends): Build, profile: &str) -> Result {
    let mut command = cargo(build, "build --package bitlane-wasm --features answers");
    command.args(["--profile", profile]);
    let path = probe::executable(command.words("--message-format json-render-diagnostics"))?;
    let run = |arguments| -> Result<(bool, String)> {
        let mut node = program("node");
        let output = node
            .args(["wasm/run.mjs", &path])
            .words(arguments)
            .capture()?;
        let text = [output.stdout, output.stderr].concat();
        Ok((
            output.status.success(),
            String::from_utf8_lossy(&text).into(),
        ))
    };

    let (succeeded, output) = run(backends)?;
    let passed: Vec<_> = (output.lines())
        .filter_map(|line| line.strip_prefix("passed ")?.split_once(' '))
        .collect();
    if !succeeded || passed.is_empty() {
        return Err(format!("{output}the answers of {processor} are not right"));
    }
    for (arguments, complaint) in [
        ("wrong-answer", "another digest"),
        ("portable neon", "not those expected"),
    ] {
        let (succeeded, output) = run(arguments)?;
        if succeeded || !output.contains(complaint) {
            return Err(format!("{output}the control `{arguments}` was missed"));
        }
    }
    eprintln!(
        "{processor}: {} algorithms are right on each of `{backends}`, and the controls were flagged",
        passed.len() / backends.split(' ').count()
    );
    let record = |(backend, algorithm)| coverage::record_on("bytes", processor, backend, algorithm);
    passed.into_iter().try_for_each(record)
}

/// Times both builds, even if the first misses a target.
pub fn speed() -> Result {
    let words = "run --release --package bitlane-wasm --features speed";
    let [scalar, simd128] = [SCALAR, SIMD128].map(|build| cargo(build, words).run());
    scalar.and(simd128)
}

/// A cargo command that builds for WebAssembly, and runs programs in Node.
fn cargo((folder, flags, _): Build, words: &str) -> Command {
    let mut command = toolchain_cargo("BITLANE_CROSS_RUST", folder, words);
    let runner = root().join("wasm/run.mjs");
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
