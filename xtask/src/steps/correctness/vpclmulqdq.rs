//! GCM's backend for VAES and VPCLMULQDQ, which qemu cannot run. A processor that lacks the two has
//! them emulated by the library in `xtask/emulator`. The programs are those that other steps build.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, cargo, target_dir};
use crate::plumbing::machine::Machine;
use crate::plumbing::probe;
use crate::steps::correctness::suite::HOST_SUITE;

/// GCM's own tests, which have every key size and counters that start near a carry.
const OWN_TESTS: &str = "-- gcm backends:: wiping::";

/// Each emulated instruction costs a fault, so the long comparisons run for one algorithm. All key
/// sizes share its code.
const LONG_TESTS: &str = "-- reference:: sweep:: --skip counters_carry";

pub fn machine() -> Result<Machine> {
    let runner = emulator()?.map(|library| format!("env LD_PRELOAD={}", library.display()));
    Ok(Machine::vpclmulqdq(&runner.unwrap_or_default()))
}

pub fn check() -> Result {
    let machine = machine()?;
    let run = |command: &mut Command, part| command.env("BITLANE_NAMED", part).run();

    let published = std::env::var_os("BITLANE_VECTORS").map_or("", |_| "--include-ignored");
    let suite = || machine.cargo(HOST_SUITE);
    run(suite().words(OWN_TESTS).words(published), "gcm")?;
    run(suite().words(LONG_TESTS), "aes128-gcm")?;
    run(
        probe::run(&machine, "unoptimized").words("-- brief"),
        "aes128-gcm",
    )?;

    let mut release = probe::run(&machine, "release");
    run(
        release.cfg(&["bitlane_memcheck"]).words("-- answers"),
        "gcm",
    )
}

/// The library to preload, unless this processor has the instructions.
pub fn emulator() -> Result<Option<std::path::PathBuf>> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("vaes") && is_x86_feature_detected!("vpclmulqdq") {
        return Ok(None);
    }
    eprintln!("VAES and VPCLMULQDQ are EMULATED, as this processor lacks them");
    cargo("build --release --package xtask --example emulator").run()?;
    Ok(Some(target_dir().join("release/examples/libemulator.so")))
}
