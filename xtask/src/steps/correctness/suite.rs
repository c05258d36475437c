//! The test suite, on each processor.

use std::env;

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, cargo};
use crate::plumbing::machine::Machine;
use crate::steps::correctness::vpclmulqdq;

/// The suite alone, as `cargo test` has already built it.
pub const HOST_SUITE: &str = "test --workspace --test suite";

/// The tests of each operation on each token, as `cargo test` has already built them.
const TOKEN_TESTS: &str = "test --workspace --test simd";

/// The suite and the library's unit tests.
pub const CROSS_TESTS: &str = "test --workspace --exclude bitlane-benches --exclude bitlane-ecosystem --exclude xtask --tests";

/// For a processor that runs only code which another run has given the whole suite. What is left to
/// find there is wrong detection or an instruction that traps, so it gets the known answers and one
/// pass over every operation.
const SHORT_INPUTS: &str = "-- answers:: backends:: keys:: peers:: wiping::";

/// For a run on a backend that Deoxys and LightMAC lack, since these tests need one of theirs.
const NEED_OTHER_BACKENDS: &str = "--skip a_fault_at_one_length --skip types::macs::";

pub fn native() -> Result {
    let mut command = Machine::native().cargo("test");
    if cfg!(windows) {
        // There a build cannot replace the program that is running.
        command.words("--workspace --exclude xtask");
    }
    command.run()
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

/// The tests that spend long in the slow references, or on thousands of short vectors. Under an
/// emulator the sweeps stand in for them, with the same lengths and carries.
const LONG_TESTS: [&str; 6] = [
    "counters_carry_out",
    "every_count_of_blocks",
    "every_mix",
    "lanes_that_end_apart",
    "published_sundae",
    "seeded_inputs",
];

/// Arguments that add the published vectors where they are at hand, and that put `verb` before
/// each of [`LONG_TESTS`].
fn long_tests(verb: &str) -> String {
    let published = env::var_os("BITLANE_VECTORS").map_or("", |_| "--include-ignored");
    format!(
        "-- {published} --skip long:: --skip replay_corpus {verb} {}",
        LONG_TESTS.join(&format!(" {verb} "))
    )
}

pub fn emulated_long() -> Result {
    let words = long_tests("");
    Machine::vaes()?.cargo(HOST_SUITE).words(&words).run()?;
    Machine::aarch64().cargo(CROSS_TESTS).words(&words).run()?;
    let mut gcm = vpclmulqdq::machine()?.cargo(HOST_SUITE);
    gcm.env("BITLANE_NAMED", "gcm").words("-- pages::").run()
}

pub fn long() -> Result {
    let peers = [
        "aes",
        "aes-gcm-siv",
        "camellia",
        "chacha20",
        "deoxys",
        "ghash",
        "gift-cipher",
        "morus",
        "ocb3",
        "poly1305",
        "polyval",
        "xts-mode",
    ];
    let optimised =
        peers.map(|name| format!("--config=profile.test.package.\"{name}\".opt-level=2"));
    let mut command = Machine::native().cargo(HOST_SUITE);
    command.args(optimised).words("-- --ignored long::").run()
}

pub fn interop() -> Result {
    cargo("test --workspace --test interop --features ring,shared-libraries").run()
}

pub fn older_x86() -> Result {
    for machine in Machine::older_x86() {
        machine.cargo(HOST_SUITE).words(SHORT_INPUTS).run()?;
        machine.cargo(TOKEN_TESTS).run()?;
    }
    Ok(())
}

pub fn vaes() -> Result {
    // qemu 10 reads 32 bytes for the 16 of VINSERTI128, and so hits this test's guard pages.
    const FENCED_BATCHES: &str = "safety::pages::beyond_traits::batches";
    Machine::vaes()?
        .cargo(HOST_SUITE)
        .words(&long_tests("--skip"))
        .args(["--skip", FENCED_BATCHES])
        .run()?;
    vpclmulqdq::machine()?.cargo(TOKEN_TESTS).run()?;
    let mut on_this_processor = vpclmulqdq::machine()?.cargo(HOST_SUITE);
    on_this_processor.args(["--", FENCED_BATCHES]).run()
}

pub fn aarch64() -> Result {
    // Portable code is the same as on x86_64, and has the probe's runs here.
    Machine::aarch64()
        .checking_only("neon arm-aes")
        .cargo(CROSS_TESTS)
        .words(&long_tests("--skip"))
        .run()?;
    // Only MORUS has this backend.
    let sha3 = Machine::aarch64_with_sha3();
    let mut suite = sha3.cargo(&CROSS_TESTS.replace("--tests", "--test suite --test simd"));
    suite.env("BITLANE_NAMED", "morus");
    suite
        .words(&long_tests("--skip"))
        .words(NEED_OTHER_BACKENDS)
        .run()?;
    Machine::aarch64_without_aes()
        .cargo(CROSS_TESTS)
        .words(SHORT_INPUTS)
        .run()
}

/// Portable code has the whole suite in [`foreign`].
pub fn armv7() -> Result {
    Machine::armv7()
        .checking_only("neon")
        .cargo(CROSS_TESTS)
        .words(&long_tests("--skip"))
        .words(NEED_OTHER_BACKENDS)
        .run()?;
    Machine::armv7_without_neon()
        .cargo(CROSS_TESTS)
        .words(SHORT_INPUTS)
        .run()
}

pub fn foreign() -> Result {
    // Much of this is compiling the standard library, which leaves cores idle unless all the
    // targets go in one command.
    let mut command = Machine::i686().cargo(CROSS_TESTS);
    Machine::armv7_without_neon().add_to(&mut command);
    Machine::s390x().add_to(&mut command);
    with_few_inputs(&mut command)
}

/// Without `zkt`, so that GHASH and Poly1305 take their forms for 64 bits without a multiplier.
pub fn riscv64() -> Result {
    with_few_inputs(&mut Machine::riscv64().cargo(CROSS_TESTS))
}

fn with_few_inputs(command: &mut Command) -> Result {
    // The emulators are slow, and these spend their time in the references.
    let skipped = long_tests("--skip").replace("--skip seeded_inputs", "--skip random_inputs");
    command.words(&skipped).run()
}
