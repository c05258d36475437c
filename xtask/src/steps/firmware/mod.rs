//! The package in `firmware/`, on emulated microcontrollers. `docs/embedded.md` has the method.

mod build;
mod check;
pub mod cores;
mod emulator;
mod measure;
mod multiplies;
pub mod probe;
pub mod sensor;
mod targets;
mod twins;

use std::fs;

use crate::Result;
use crate::plumbing::command::{Run, root};
use crate::plumbing::probe::Level;
pub use build::llvm_tool;
use cores::{AVR, CORTEX_M0, CORTEX_M3, Core, MSP430, MSP430_MPY};

/// What the 8- and 16-bit cores run.
pub const FOR_SMALL_CORES: &[&str] = &[
    "aes128-gcm",
    "aes192-gcm",
    "aes256-gcm",
    "chacha20-poly1305",
    "sundae-gift-0",
    "sundae-gift-64",
    "sundae-gift-96",
    "sundae-gift-128",
];

/// Those that have figures on every core.
const MEASURED: &[&str] = &["aes128-gcm", "chacha20-poly1305", "sundae-gift-96"];

/// The AEADs whose code depends on the core's multiplier. RustCrypto has them too.
const MULTIPLYING: &[&str] = &["aes128-gcm", "chacha20-poly1305"];

/// What the name of one of RustCrypto's types starts with.
const PEER: &str = "rustcrypto-";

/// Every AEAD on Cortex-M3, and those that multiply on Cortex-M0.
pub fn cortex_m3() -> Result {
    build::cargo("fmt --check").run()?;
    check::run(CORTEX_M3, Level::Speed, &family()?)?;
    twins::run(CORTEX_M3, Level::Speed)?;
    check::run(CORTEX_M0, Level::Speed, MULTIPLYING)?;
    // For clippy, which every build runs.
    build::image(CORTEX_M3, Level::Speed, "measure", &MULTIPLYING[1..]).map(drop)
}

pub fn traces_at_both_levels(core: Core) -> Result {
    let outcomes = Level::BOTH.map(|level| probe::run(core, level));
    all_of(outcomes.into_iter().filter_map(Result::err).collect())
}

/// Known answers, traces, multiplies and twins, on every core at both levels.
pub fn every_core() -> Result {
    let family = family()?;
    let mut outcomes = Vec::new();
    for (core, level) in builds() {
        let mut aeads = match core.has_32_bits() {
            true => family.clone(),
            false => FOR_SMALL_CORES.to_vec(),
        };
        aeads.retain(|aead| is_wanted("BITLANE_AEADS", aead));
        // The smaller cores have no room for all of them at once.
        let together = match core {
            MSP430 | MSP430_MPY => 1,
            AVR => 3,
            _ => family.len(),
        };
        let groups = aeads.chunks(together);
        outcomes.extend(groups.map(|aeads| check::run(core, level, aeads)));
        outcomes.extend(core.has_routines.then(|| twins::run(core, level)));
    }
    if outcomes.is_empty() {
        return Err("nothing was checked".into());
    }
    all_of(outcomes.into_iter().filter_map(Result::err).collect())
}

/// Prints time, flash and RAM, and fails on a missed target.
pub fn figures() -> Result {
    let mut rows = Vec::new();
    for (core, level) in builds() {
        let ours = match (core, level) {
            (CORTEX_M3, Level::Size) => family()?,
            _ => MEASURED.to_vec(),
        };
        let peers = MULTIPLYING.iter().map(|aead| format!("{PEER}{aead}"));
        let mut aeads: Vec<_> = ours.into_iter().map(String::from).chain(peers).collect();
        aeads.retain(|aead| is_wanted("BITLANE_AEADS", aead));
        rows.extend(measure::run(core, level, &aeads)?);
    }
    if rows.is_empty() {
        return Err("nothing was measured".into());
    }
    measure::print(&rows);
    all_of(targets::missed(&rows))
}

fn all_of(failures: Vec<String>) -> Result {
    match failures[..] {
        [] => Ok(()),
        _ => Err(failures.join("\n")),
    }
}

/// Each core at each level, or those that `BITLANE_CORES` and `BITLANE_LEVELS` name.
fn builds() -> impl Iterator<Item = (Core, Level)> {
    let builds = cores::ALL.into_iter();
    let builds = builds.flat_map(|core| Level::BOTH.map(|level| (core, level)));
    builds.filter(|(core, level)| {
        is_wanted("BITLANE_CORES", core.name) && is_wanted("BITLANE_LEVELS", level.name())
    })
}

fn is_wanted(variable: &str, name: &str) -> bool {
    std::env::var(variable).map_or(true, |wanted| wanted.split(' ').any(|word| word == name))
}

/// The names of our AEADs in the firmware's list, which must have all those of the suite's.
fn family() -> Result<Vec<&'static str>> {
    let listed = names("firmware/build/aeads.rs", "\", \"bitlane::")?;
    let catalog = names("tests/src/catalog/mod.rs", "::<Authenticated<")?;
    match catalog.iter().find(|name| !listed.contains(name)) {
        Some(name) => Err(format!("firmware/build/aeads.rs lacks {name}")),
        None => Ok(listed),
    }
}

/// The first string of each line of `file` that has `sign`.
fn names(file: &str, sign: &str) -> Result<Vec<&'static str>> {
    let text = fs::read_to_string(root().join(file)).map_err(|error| format!("{file}: {error}"))?;
    let lines = text.leak().lines().filter(|line| line.contains(sign));
    let names: Option<Vec<_>> = lines.map(|line| line.split('"').nth(1)).collect();
    let names = names.filter(|names| !names.is_empty());
    names.ok_or(format!("cannot read the AEADs of {file}"))
}
