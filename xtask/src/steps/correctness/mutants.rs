//! cargo-mutants over the modes and `support`, on a random sample that fills the time given. A mutant
//! that survives is a hole in the tests, unless `.cargo/mutants.toml` says why it changes no output.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, cargo, number, program, target_dir};
use crate::plumbing::files;

/// A crate, its share of the time, what the names of its algorithms contain, and its own tests.
const CRATES: [(&str, u64, &str, &str); 8] = [
    ("colm", 5, "colm", "colm::"),
    ("sundae", 3, "sundae", "batches::"),
    ("lightmac", 3, "lightmac", "lightmac:: macs::"),
    ("gcm", 2, "gcm", "gcm::"),
    ("deoxys", 2, "deoxys", ""),
    ("morus", 1, "morus", ""),
    ("chacha20poly1305", 1, "chacha", ""),
    ("support", 3, "128", "older_closure:: batches::debug"),
];

/// The crates' unit tests, and those of the suite that are quick without optimisation.
const TESTS: &str = "tests:: answers:: backends:: keys:: refusal:: reference:: past_the_limit \
                     --skip counters_carry_out_of_two --skip every_bit --skip every_mix";

pub fn run() -> Result {
    // cargo-mutants edits this copy, whose builds then serve every crate.
    let tree = target_dir().join("mutants/tree");
    files::copy_sources(&tree)?;
    let seconds = 60 * number("BITLANE_MUTANT_MINUTES", 60)?;
    let shares: u64 = CRATES.iter().map(|&(_, share, ..)| share).sum();
    let only = std::env::var("BITLANE_MUTANT_CRATES").unwrap_or_default();

    let mut survivors = String::new();
    for (name, share, named, own_tests) in CRATES {
        if !only.is_empty() && !only.split(' ').any(|word| word == name) {
            continue;
        }
        let output = tree.with_file_name(name);
        files::empty(&output)?;
        let package = format!("bitlane-{name}");
        let run = |mut command: Command| {
            command
                .words("-- -Zunstable-options --fail-fast")
                .words(TESTS)
                .words(own_tests);
            command
                .env("BITLANE_NAMED", named)
                .env("RUSTC_BOOTSTRAP", "1");
            command
                .env_remove("CARGO_INCREMENTAL")
                .env_remove("CARGO_TARGET_DIR");
            command.current_dir(&tree).capture()
        };

        // Were the tests to fail anyway, every mutant would count as caught.
        let mut unchanged = cargo("test --profile mutants --tests --package bitlane-tests");
        unchanged.args(["--package", &package]);
        if !run(unchanged)?.status.success() {
            return Err(format!("the tests of {name} fail without a mutant"));
        }

        let mut command = program("timeout");
        command
            .arg("--signal=INT")
            .arg((seconds * share / shares).to_string());
        command.words("cargo mutants --in-place --shuffle --profile mutants --timeout 200");
        command
            .args(["--package", &package, "--output"])
            .arg(&output);
        command.args(["--test-package", &format!("{package},bitlane-tests")]);
        command.words("--baseline skip --cargo-arg=--tests --");
        // It ends with an error when its time is up.
        run(command)?;
        survivors += &report(name, &output.join("mutants.out"))?;
    }
    match survivors.as_str() {
        "" => Ok(()),
        _ => Err(format!("these survived:\n{survivors}")),
    }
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
