//! Checks that run none of the library.

use std::fs;

use crate::Result;
use crate::command::{Run, cargo, cross_cargo, program, root};
use crate::machine::AARCH64;

pub fn fmt() -> Result {
    cargo("fmt --all --check").run()
}

pub fn python() -> Result {
    let files = program("git")
        .words("ls-files --cached --others --exclude-standard")
        .read()?;
    let scripts: Vec<_> = files.lines().filter(|file| is_python(file)).collect();
    if scripts.is_empty() {
        eprintln!("there is no Python to check");
        return Ok(());
    }
    program("ruff")
        .words("check --no-cache")
        .args(&scripts)
        .run()?;
    let mypy = "--strict --scripts-are-modules --cache-dir target/mypy";
    program("mypy").words(mypy).args(&scripts).run()
}

fn is_python(file: &str) -> bool {
    let text = fs::read_to_string(root().join(file)).unwrap_or_default();
    let first = text.lines().next().unwrap_or_default();
    file.ends_with(".py") || first.starts_with("#!") && first.contains("python")
}

pub fn check() -> Result {
    cargo("check --locked --package bitlane --no-default-features").run()?;
    cargo("check --locked --package bitlane --all-features").run()
}

pub fn clippy() -> Result {
    let (clippy, deny) = ("clippy --workspace", "-- -D warnings");
    cargo(clippy)
        .words("--all-targets --all-features")
        .words(deny)
        .run()?;
    // Tests and examples are the same on every target, and their dependencies take long to check.
    AARCH64.cargo(clippy).words(deny).run()?;
    let cfg = ["bitlane_portable", "bitlane_memcheck"];
    cargo(clippy)
        .cfg(&cfg)
        .words("--exclude bitlane-benches")
        .words(deny)
        .run()
}

pub fn doc() -> Result {
    cargo("doc --workspace --exclude bitlane-benches --exclude bitlane-tests --no-deps --lib --all-features")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()
}

/// Intrinsics that reach a soft-float target crash LLVM, or draw a warning on aarch64.
pub fn no_std() -> Result {
    let targets = ["x86_64-unknown-none", "aarch64-unknown-none-softfloat"];
    let build = "build --release --package bitlane --no-default-features --features";
    // Debug and release differ only for our crates, so that `core` is compiled once for each target.
    let profile = |scope: &str, debug: bool| {
        let opt_level = if debug { 0 } else { 3 };
        [
            format!("--config=profile.release{scope}.opt-level={opt_level}"),
            format!("--config=profile.release{scope}.debug-assertions={debug}"),
            format!("--config=profile.release{scope}.overflow-checks={debug}"),
        ]
    };
    for debug in [true, false] {
        cross_cargo(build)
            .arg(format!("{},zeroize", algorithm_features()?))
            .args(profile("", debug))
            .args(profile(r#".package."*""#, true))
            .args(targets.map(|target| format!("--target={target}")))
            .env("RUSTFLAGS", "-D warnings")
            .build_std("core")
            .run()?;
    }
    Ok(())
}

/// The facade has a feature for each folder of `crates/` that holds an algorithm.
fn algorithm_features() -> Result<String> {
    let folders = fs::read_dir(root().join("crates")).map_err(|error| error.to_string())?;
    let mut names: Vec<_> = folders
        .flatten()
        .map(|f| f.file_name().display().to_string())
        .collect();
    names.retain(|name| !["bitlane", "simd", "support"].contains(&name.as_str()));
    Ok(names.join(","))
}
