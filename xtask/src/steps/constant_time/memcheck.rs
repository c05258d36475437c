//! The constant-time check: the probe marks its inputs undefined, and memcheck reports any branch
//! or address that depends on them.

use crate::Result;
use crate::plumbing::command::Run;
use crate::plumbing::machine::Machine;
use crate::plumbing::probe::{self, Level};

/// Differs from the status of a panic, and from that of a program that valgrind could not load.
const FLAGGED: i32 = 42;

/// The probe's planted leaks: the argument, the function, and what memcheck calls the fault.
const CONTROLS: [[&str; 3]; 2] = [
    ["leak-branch", "leak_branch", "Conditional jump or move"],
    ["leak-address", "leak_address", "Use of uninitialised value"],
];

pub fn check(level: Level) -> Result {
    let machine = Machine::valgrind(&format!("valgrind --quiet --error-exitcode={FLAGGED}"));
    let command = || {
        let mut command = probe::run(&machine, level.profile());
        command.cfg(&["bitlane_memcheck"]);
        command
    };
    command().env("BITLANE_CHECK", level.check()).run()?;

    for [argument, function, fault] in CONTROLS {
        let output = command().args(["--", argument]).capture()?;
        let report = String::from_utf8_lossy(&output.stderr);
        if output.status.code() != Some(FLAGGED)
            || !report.contains(function)
            || !report.contains(fault)
        {
            eprintln!("{report}");
            return Err(format!("memcheck did not flag the control {argument}"));
        }
        eprintln!("the control {argument} was flagged, as it must be");
    }
    Ok(())
}
