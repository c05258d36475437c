//! cargo-fuzz on this processor, and then its corpus on those that it cannot run on.

use crate::Result;
use crate::plumbing::command::{Run, cargo, number, root, target_dir};
use crate::plumbing::machine::Machine;
use crate::steps::correctness::{suite, vpclmulqdq};

/// The library has no `unsafe` that indexes, and the suite has guard pages. So the time that a
/// sanitizer would take goes to more runs, with every assertion and overflow check on.
const BUILD: &str = "--sanitizer none --debug-assertions --codegen-units 4";

pub fn run() -> Result {
    let seconds = number("BITLANE_FUZZ_SECONDS", 600)?;
    let fuzz = |words: &str| {
        let mut command = cargo(words);
        command.env("CARGO_TARGET_DIR", target_dir().join("fuzz"));
        command
    };
    for target in fuzz("fuzz list").read()?.lines() {
        let mut command = fuzz("fuzz run");
        command.words(BUILD).arg(target);
        command
            .words("-- -max_len=512 -len_control=0 -timeout=60 -verbosity=0 -print_final_stats=1");
        Machine::native()
            .expect(command.arg(format!("-max_total_time={seconds}")))
            .run()?;
        fuzz("fuzz cmin").words(BUILD).arg(target).capture()?;
    }

    let replay = |machine: Machine, tests: &str, stride: &str| {
        let mut command = machine.cargo(tests);
        command
            .env("BITLANE_CORPUS", root().join("fuzz/corpus"))
            .env("BITLANE_CORPUS_STRIDE", stride);
        command.words("-- --ignored replay_corpus").run()
    };
    replay(Machine::native(), suite::HOST_SUITE, "1")?;
    replay(
        Machine::aarch64().checking_only("neon arm-aes"),
        suite::CROSS_TESTS,
        "2",
    )?;
    replay(Machine::aarch64_with_sha3(), suite::CROSS_TESTS, "2")?;
    replay(vpclmulqdq::machine()?, suite::HOST_SUITE, "2")
}
