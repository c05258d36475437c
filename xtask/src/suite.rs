//! The test suite, on each processor.

use std::env;

use crate::Result;
use crate::command::{Run, cargo};
use crate::machine::Machine;

/// The suite alone, as `cargo test` has already built it.
pub const HOST_SUITE: &str = "test --workspace --test suite";

/// The suite and the library's unit tests.
const CROSS_TESTS: &str = "test --workspace --exclude bitlane-benches --exclude xtask --tests";

/// For a processor that runs only code which another run has given the whole suite. What is left to
/// find there is wrong detection or an instruction that traps, so it gets the known answers and one
/// pass over every operation.
const SHORT_INPUTS: &str = "-- answers:: backends:: keys:: peers::";

pub fn native() -> Result {
    Machine::native().cargo("test").run()
}

pub fn published() -> Result {
    if env::var_os("BITLANE_VECTORS").is_none() {
        eprintln!("SKIPPED: BITLANE_VECTORS is not set");
        return Ok(());
    }
    Machine::native()
        .cargo(HOST_SUITE)
        .words("-- --ignored published")
        .run()
}

/// Arguments for an emulator: the published vectors, where they are at hand, but not the slow
/// references' megabytes. The sweeps cross the same carry.
fn emulated() -> String {
    let published = env::var_os("BITLANE_VECTORS").map_or("", |_| "--include-ignored");
    format!("-- --skip out_of_two_bytes {published}")
}

/// With the flags and features of the build that memcheck runs, which spares another.
pub fn quickstart() -> Result {
    cargo("run --release --package bitlane --features arrayvec,std --example quickstart")
        .cfg(&["bitlane_memcheck"])
        .run()
}

pub fn interop() -> Result {
    cargo("test --workspace --test interop --features libgcrypt,openssl,ring").run()
}

pub fn older_x86() -> Result {
    for machine in Machine::older_x86() {
        machine.cargo(HOST_SUITE).words(SHORT_INPUTS).run()?;
    }
    Ok(())
}

pub fn vaes() -> Result {
    Machine::vaes()?.cargo(HOST_SUITE).words(&emulated()).run()
}

pub fn aarch64() -> Result {
    // Portable code is the same as on x86_64, and has the probe's runs here.
    Machine::aarch64()
        .checking_only("neon arm-aes")
        .cargo(CROSS_TESTS)
        .words(&emulated())
        .run()?;
    Machine::aarch64_without_aes()
        .cargo(CROSS_TESTS)
        .words(SHORT_INPUTS)
        .run()
}

pub fn foreign() -> Result {
    // Most of this is compiling the standard library, which leaves cores idle unless both targets
    // go in one command.
    let mut command = Machine::i686().cargo(CROSS_TESTS);
    Machine::s390x().add_to(&mut command);
    // The sweeps stand in for the longest comparisons with the slow references.
    command
        .words("-- --skip counters_carry --skip every_mix")
        .run()
}
