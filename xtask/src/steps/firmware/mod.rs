//! The package in `firmware/`, on emulated microcontrollers. `docs/embedded.md` has the method.

mod build;
mod check;
mod emulator;
mod measure;
mod multiplies;
mod probe;
mod targets;

use std::fs;

use crate::Result;
use crate::plumbing::command::{Run, root};
use crate::plumbing::probe::Level;
use build::Core;
pub use build::llvm_tool;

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

/// The AEADs whose code depends on the core's multiplier. RustCrypto has them too.
const MULTIPLYING: &[&str] = &["aes128-gcm", "chacha20-poly1305"];

/// What the name of one of RustCrypto's types starts with.
const PEER: &str = "rustcrypto-";

/// Every AEAD on Cortex-M3, and those that multiply on Cortex-M0.
pub fn cortex_m3() -> Result {
    build::cargo("fmt --check").run()?;
    check::run(Core::CortexM3, Level::Speed, &family()?)?;
    check::run(Core::CortexM0, Level::Speed, MULTIPLYING)?;
    // For clippy, which every build runs.
    build::image(Core::CortexM3, Level::Speed, "measure", &MULTIPLYING[1..]).map(drop)
}

/// The whole catalog on the core where a mask most often becomes a branch.
pub fn traces_on_m0() -> Result {
    probe::run(Core::CortexM0, Level::Speed)
}

pub fn traces_on_m3() -> Result {
    probe::run(Core::CortexM3, Level::Speed)
}

pub fn traces_at_size() -> Result {
    probe::run(Core::CortexM3, Level::Size)?;
    probe::run(Core::CortexM0, Level::Size)
}

/// The checks on every core, and then the figures and their targets. `BITLANE_CORES` and
/// `BITLANE_AEADS` narrow both down.
pub fn every_core() -> Result {
    let family = family()?;
    let (mut measured, mut failures) = (Vec::new(), Vec::new());
    for core in Core::ALL {
        let all = if core.is_arm() {
            &family
        } else {
            FOR_SMALL_CORES
        };
        let mut aeads = all.to_vec();
        aeads.retain(|aead| is_wanted("BITLANE_AEADS", aead));
        if aeads.is_empty() || !is_wanted("BITLANE_CORES", core.name()) {
            continue;
        }
        for level in Level::BOTH {
            // The smaller cores have no room for all of them at once.
            let together = match core {
                Core::Msp430 => 1,
                Core::Avr => 3,
                _ => aeads.len(),
            };
            let checks = aeads
                .chunks(together)
                .map(|aeads| check::run(core, level, aeads));
            failures.extend(checks.filter_map(Result::err));
            for &aead in &aeads {
                if core == Core::CortexM3 || MULTIPLYING.contains(&aead) || aead == "sundae-gift-96"
                {
                    measured.push(measure::run(core, level, aead));
                }
                if MULTIPLYING.contains(&aead) {
                    measured.push(measure::run(core, level, &format!("{PEER}{aead}")));
                }
            }
        }
    }
    let mut rows = Vec::new();
    for row in measured {
        row.map_or_else(|error| failures.push(error), |row| rows.push(row));
    }
    if rows.is_empty() {
        failures.push("nothing was measured".into());
    }
    measure::print(&rows);
    failures.extend(targets::missed(&rows));
    match failures[..] {
        [] => Ok(()),
        _ => Err(failures.join("\n")),
    }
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
