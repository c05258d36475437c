//! cargo-mutants over the modes and `support`, on a random sample that fills the time given.
//! `.cargo/mutants.toml` lists the survivors that change no output.

use std::fs;
use std::path::Path;

use super::{SUBJECTS, subjects, tree, verdict};
use crate::Result;
use crate::plumbing::command::{Run, number, program};
use crate::plumbing::files;

pub fn run() -> Result {
    files::copy_sources(&tree())?;
    let seconds = 60 * number("BITLANE_MUTANT_MINUTES", 60)?;
    let shares: u64 = SUBJECTS.iter().map(|subject| subject.share).sum();

    let mut survivors = String::new();
    for subject in subjects() {
        subject.must_pass_unchanged()?;
        let output = tree().with_file_name(subject.folder);
        files::empty(&output)?;
        let package = files::package(subject.folder);

        let mut command = program("timeout");
        command
            .arg("--signal=INT")
            .arg((seconds * subject.share / shares).to_string());
        command.words("cargo mutants --in-place --shuffle --profile mutants --timeout 200");
        command
            .args(["--package", &package, "--output"])
            .arg(&output);
        command.args(["--test-package", &format!("{package},bitlane-tests")]);
        command.words("--baseline skip --cargo-arg=--tests --");
        // It ends with an error when its time is up.
        subject.run_tests(command)?;
        survivors += &report(subject.folder, &output.join("mutants.out"))?;
    }
    verdict(&survivors)
}

/// Prints the counts, and returns the survivors.
fn report(name: &str, folder: &Path) -> Result<String> {
    let list =
        |outcome| fs::read_to_string(folder.join(format!("{outcome}.txt"))).unwrap_or_default();
    let [caught, hung, missed] = ["caught", "timeout", "missed"].map(|o| list(o).lines().count());
    eprintln!("{name}: {caught} caught, {hung} hung, {missed} survived");
    match caught {
        0 => Err(format!(
            "no mutant of {name} was caught; see {}",
            folder.display()
        )),
        _ => Ok(list("missed")),
    }
}
