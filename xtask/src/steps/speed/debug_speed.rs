//! With the manual's override, a debug build has at least half the speed of a release build.
//!
//! The benchmarks stand for the user's crate: they stay unoptimised, and so does any of our code that
//! is generic enough to compile in them.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, cargo, target_dir};
use crate::plumbing::files;

const SPEED: &str = "--package bitlane-benches --bin speed";
const SUBJECTS: &str = "-- --cycles /default/seal,open,encrypt,decrypt,tag,ctr,seal-16,open-16 16K";
/// These take a block a call, and so time the caller's unoptimised loop. They are shown, but not judged.
const BLOCK_BY_BLOCK: &str = "deoxys-bc";
const SLOWEST: f64 = 2.0;

pub fn check() -> Result {
    // To a user our crates are among "*". Here they are members, which must be named.
    let override_all = files::toml_block("docs/backends.md", "[profile.dev.package")?;
    let named = |folder: &String| override_all.replace("\"*\"", &files::package(folder));
    let overrides: String = files::crates()?.iter().map(named).collect();
    let config = target_dir().join("debug-speed.toml");
    files::write(
        &config,
        format!("profile.dev.debug = false\n{override_all}{overrides}"),
    )?;

    let debug = |verb| {
        let mut command = cargo(verb);
        command.arg("--config").arg(&config).words(SPEED);
        command.env("CARGO_TARGET_DIR", target_dir().join("debug-speed"));
        command
    };
    debug("build").run()?;
    let release = cycles(cargo("run --release").words(SPEED))?;
    let debug = cycles(&mut debug("run"))?;
    if !(release.iter().map(|row| &row.0)).eq(debug.iter().map(|row| &row.0)) {
        return Err("the two builds timed different subjects".into());
    }
    let mut slow = Vec::new();
    for ((subject, release), (_, debug)) in release.iter().zip(debug) {
        println!(
            "{subject:45} {:5.2} times the cycles of a release build",
            debug / release
        );
        if debug / release > SLOWEST && !subject.starts_with(BLOCK_BY_BLOCK) {
            slow.push(subject.as_str());
        }
    }
    match slow[..] {
        _ if release.is_empty() => Err("nothing was timed".into()),
        [] => Ok(()),
        _ => Err(format!("under half the speed: {}", slow.join(", "))),
    }
}

/// Each subject, and its cycles for a call.
fn cycles(speed: &mut Command) -> Result<Vec<(String, f64)>> {
    let row = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [subject, _, cycles, _] => Some((subject.into(), cycles.parse().ok()?)),
        _ => None,
    };
    Ok(speed
        .words(SUBJECTS)
        .read()?
        .lines()
        .filter_map(row)
        .collect())
}
