//! GCM's backend for VAES and VPCLMULQDQ, which qemu cannot run. A processor that lacks the two has
//! them emulated by the library in `xtask/emulator`. The programs are those that other steps build.

use std::process::Command;

use crate::command::{Run, cargo, target_dir};
use crate::machine::Machine;
use crate::suite::HOST_SUITE;
use crate::{Result, probe};

/// The tests that go by `BITLANE_NAMED`, and GCM's own. Those have counters that start near a carry,
/// which spares a long way up to one.
const TESTS: &str =
    "-- gcm backends:: keys:: reference:: refusal:: sweep:: --skip out_of_two_bytes";

pub fn check() -> Result {
    let machine = Machine::vpclmulqdq(&runner()?);
    let run = |command: &mut Command| command.env("BITLANE_NAMED", "gcm").run();

    let mut suite = machine.cargo(HOST_SUITE);
    suite.words(TESTS);
    if std::env::var_os("BITLANE_VECTORS").is_some() {
        suite.arg("--include-ignored");
    }
    run(&mut suite)?;
    run(&mut probe::run(&machine, "unoptimized"))?;
    run(probe::run(&machine, "release")
        .cfg(&["bitlane_memcheck"])
        .words("-- answers"))
}

/// What goes before a program's name to give it the instructions.
fn runner() -> Result<String> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("vaes") && is_x86_feature_detected!("vpclmulqdq") {
        return Ok(String::new());
    }
    eprintln!("VAES and VPCLMULQDQ are EMULATED, as this processor lacks them");
    cargo("build --release --package xtask --example emulator").run()?;
    let library = target_dir().join("release/examples/libemulator.so");
    Ok(format!("env LD_PRELOAD={}", library.display()))
}
