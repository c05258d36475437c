//! Builds the benchmarks' program `race` with the released commit linked beside this tree, and runs it.

use crate::Result;
use crate::plumbing::command::{Run, cargo, program, root, target_dir};
use crate::plumbing::files;

/// The commit whose speed a change must keep.
const RELEASED: &str = "6c10297";

/// Races the subjects that match `pattern`.
pub fn run(pattern: &str) -> Result {
    let folder = target_dir().join("race");
    files::write(&folder.join("Cargo.toml"), manifest()?)?;
    // So that both sides get the versions of other people's crates that the workspace has.
    let lock = files::read(&root().join("Cargo.lock"))?;
    files::write(&folder.join("Cargo.lock"), lock)?;
    cargo("run --release --")
        .arg(pattern)
        .current_dir(&folder)
        .env("CARGO_TARGET_DIR", &folder)
        .run()
}

/// A git dependency needs an absolute URL, so this manifest cannot be checked in.
fn manifest() -> Result<String> {
    let ask_git = |words: &str| program("git").words("rev-parse").words(words).read();
    let repository = ask_git("--path-format=absolute --git-common-dir")?;
    let commit = ask_git(&format!("--verify {RELEASED}^{{commit}}"))?;
    let (repository, commit, root) = (repository.trim(), commit.trim(), root().display());
    Ok(format!(
        r#"[workspace]

[package]
name = "race"
edition = "2024"

[[bin]]
name = "race"
path = '{root}/benches/src/bin/race/main.rs'

[features]
default = ["released"]
released = []

[dependencies]
bitlane-benches.path = '{root}/benches'
released = {{ package = "bitlane-benches", git = 'file://{repository}', rev = "{commit}" }}
"#
    ))
}
