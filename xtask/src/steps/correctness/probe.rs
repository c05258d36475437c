//! The probe's own checks: its stack, and its answers against the references.

use crate::Result;
use crate::plumbing::command::Run;
use crate::plumbing::machine::{HOST, Machine};
use crate::plumbing::probe::run;

/// The probe always runs on a small stack, and unoptimised code has the largest frames.
pub fn stack() -> Result {
    run(&Machine::native(), "unoptimized").run()?;
    run(&Machine::vaes()?, "unoptimized")
        .words("-- brief")
        .run()
}

pub fn stack_on_arm() -> Result {
    let older = Machine::aarch64().checking_only("neon arm-aes");
    for machine in [older, Machine::aarch64_with_sha3()] {
        run(&machine, "unoptimized").words("-- brief").run()?;
    }
    Ok(())
}

/// The host's build is the one that memcheck runs, which differs only in marking verdicts.
pub fn answers() -> Result {
    answers_on(&Machine::native())
}

pub fn emulated_answers() -> Result {
    answers_on(&Machine::vaes()?)?;
    answers_on(&Machine::aarch64())?;
    answers_on(&Machine::aarch64_with_sha3())
}

fn answers_on(machine: &Machine) -> Result {
    let mut command = run(machine, "release");
    if machine.target == HOST {
        command.cfg(&["bitlane_memcheck"]);
    }
    command.words("-- answers").run()
}
