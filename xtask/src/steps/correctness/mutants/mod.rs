//! A *mutant* is the code with one small fault planted. One that passes the tests shows a hole in them,
//! unless it changes no output.

pub mod comparisons;
pub mod sample;

use std::path::PathBuf;
use std::process::{Command, Output};

use crate::Result;
use crate::plumbing::command::{Run, cargo, target_dir};
use crate::plumbing::files;

/// A crate to mutate.
struct Subject {
    folder: &'static str,
    /// Its share of the time, where there is too little for every mutant.
    share: u64,
    /// What the names of the algorithms that use it contain.
    named: &'static str,
    /// The modules of the suite that only it needs.
    own_tests: &'static str,
}

const fn subject(
    folder: &'static str,
    share: u64,
    named: &'static str,
    own_tests: &'static str,
) -> Subject {
    Subject {
        folder,
        share,
        named,
        own_tests,
    }
}

const SUBJECTS: [Subject; 12] = [
    subject("colm", 5, "colm", "colm::"),
    subject("sundae", 3, "sundae", "batches::"),
    subject("lightmac", 3, "lightmac", "lightmac:: macs::"),
    subject("gcm", 2, "gcm", "gcm::"),
    subject("gcm-siv", 1, "gcm-siv", "gcm_siv::"),
    subject("ocb", 2, "ocb", "ocb::"),
    subject("xts", 2, "xts", "xts::"),
    subject("deoxys", 2, "deoxys", "batches::"),
    subject("morus", 1, "morus", ""),
    subject("chacha20poly1305", 1, "chacha", "counter_modes::"),
    // Its tests are all its own, but the suite needs the name of some algorithm.
    subject("chunked", 1, "deoxys", "reading:: writing:: asynchronous::"),
    subject(
        "support",
        3,
        "128",
        "older_closure:: batches::debug batches::every_aead dyn_aead:: counter_modes::a_",
    ),
];

/// The crates' unit tests, and those of the suite that are quick without optimisation.
const TESTS: &str = "tests:: answers:: backends:: keys:: refusal:: reference:: limits:: freed:: \
                     --skip counters_carry_out_of_two --skip every_bit --skip every_mix";

/// The subjects that `BITLANE_MUTANT_CRATES` lists, or all.
fn subjects() -> impl Iterator<Item = &'static Subject> {
    let only = std::env::var("BITLANE_MUTANT_CRATES").unwrap_or_default();
    let listed = move |folder| only.is_empty() || only.split(' ').any(|word| word == folder);
    SUBJECTS.iter().filter(move |s| listed(s.folder))
}

/// The copy of the sources that is mutated. Its builds serve every crate.
fn tree() -> PathBuf {
    target_dir().join("mutants/tree")
}

impl Subject {
    /// The arguments of a cargo that builds its tests.
    fn test_arguments(&self) -> String {
        let package = files::package(self.folder);
        // One of GCM's unit tests reaches the exact length limits, which `support` checks.
        format!("test --profile mutants --tests -p bitlane-tests -p bitlane-gcm -p {package}")
    }

    /// Runs `command` in the [`tree`], with the arguments that choose this crate's tests.
    fn run_tests(&self, mut command: Command) -> Result<Output> {
        command
            .words("-- -Zunstable-options --fail-fast")
            .words(TESTS)
            .words(self.own_tests)
            .env("BITLANE_NAMED", self.named)
            .env("RUSTC_BOOTSTRAP", "1")
            .env_remove("CARGO_INCREMENTAL")
            .env_remove("CARGO_TARGET_DIR")
            .current_dir(tree())
            .capture()
    }

    /// Were the tests to fail anyway, every mutant would count as caught.
    fn must_pass_unchanged(&self) -> Result {
        let passes = self.run_tests(cargo(&self.test_arguments()))?.status;
        let failure = || format!("the tests of {} fail without a mutant", self.folder);
        passes.success().then_some(()).ok_or_else(failure)
    }
}

fn verdict(survivors: &str) -> Result {
    match survivors {
        "" => Ok(()),
        _ => Err(format!("these survived:\n{survivors}")),
    }
}
