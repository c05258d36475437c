//! Checks that run none of the library.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::plumbing::command::{Run, cargo, program, root, target_dir};
use crate::plumbing::files;
use crate::plumbing::machine::AARCH64;

pub fn fmt() -> Result {
    cargo("fmt --all --check").run()?;
    cargo("fmt --check --manifest-path fuzz/Cargo.toml").run()?;
    cargo("fmt --check --manifest-path benches/deoxysii/Cargo.toml").run()?;
    // The folders `outside` and `shims` there belong to no workspace.
    let mut sources = files::sources()?;
    sources.retain(|file| file.starts_with("tests/ecosystem/") && file.ends_with(".rs"));
    program("rustfmt")
        .words("--check --edition 2024")
        .args(sources)
        .run()
}

pub fn workflows() -> Result {
    program("actionlint").run()
}

pub fn python() -> Result {
    let mut scripts = files::sources()?;
    scripts.retain(|file| is_python(file));
    if scripts.is_empty() {
        eprintln!("there is no Python to check");
        return Ok(());
    }
    program("ruff")
        .words("check --no-cache")
        .args(&scripts)
        .run()?;
    // Each folder is a program, with a `__main__.py` of its own.
    scripts.sort();
    let folder = |script: &String| Path::new(script).parent().map(Path::to_owned);
    for scripts in scripts.chunk_by(|a, b| folder(a) == folder(b)) {
        let mypy = "--strict --scripts-are-modules --cache-dir target/mypy";
        program("mypy").words(mypy).args(scripts).run()?;
    }
    Ok(())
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
        .args(without_compiling_aws_lc()?)
        .words(deny)
        .run()?;
    if cfg!(target_arch = "x86_64") {
        cargo("clippy --locked")
            .current_dir(root().join("benches/deoxysii"))
            .words(deny)
            .run()?;
    }
    cargo("clippy --manifest-path fuzz/Cargo.toml --locked --no-default-features")
        .env("CARGO_TARGET_DIR", target_dir())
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

/// Options that stand in for the build script of `aws-lc-sys`, a peer in the benchmarks. The script
/// compiles a large C library, and a check needs only its choice of bindings.
fn without_compiling_aws_lc() -> Result<[String; 2]> {
    let id = cargo("pkgid aws-lc-sys").read()?;
    let (_, version) = id.trim().rsplit_once('@').ok_or("an id has a version")?;
    let links = format!("aws_lc_{}", version.replace('.', "_"));
    let set = |output| format!("--config=target.x86_64-unknown-linux-gnu.{links}.{output}");
    Ok([
        r#"rustc-cfg=["universal","aws_lc_has_native_private_seed"]"#,
        r#"include="unused""#,
    ]
    .map(set))
}
