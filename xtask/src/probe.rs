//! The programs of `tests/src/bin`. `probe` runs every operation of every type on every backend.

use std::process::Command;

use crate::Result;
use crate::command::Run;
use crate::machine::Machine;

/// A cargo command that runs the probe on `machine`.
pub fn run(machine: &Machine, profile: &str) -> Command {
    let mut command = machine.cargo("run --package bitlane-tests --bin probe");
    command.args(["--profile", profile]);
    command
}

/// The probe always runs on a small stack, and unoptimised code has the largest frames.
pub fn stack() -> Result {
    let machines = [Machine::native(), Machine::vaes()?, Machine::aarch64()];
    let results = machines.map(|machine| run(&machine, "unoptimized").run());
    results.into_iter().collect()
}

/// The x86_64 build is the one that memcheck runs, which differs only in marking verdicts.
pub fn release() -> Result {
    for machine in [Machine::native(), Machine::vaes()?] {
        run(&machine, "release")
            .cfg(&["bitlane_memcheck"])
            .words("-- answers")
            .run()?;
    }
    run(&Machine::aarch64(), "release")
        .words("-- answers")
        .run()
}
