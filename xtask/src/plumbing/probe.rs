//! The programs of `tests/src/bin`. `probe` runs every operation of every type on every backend.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::Run;
use crate::plumbing::machine::{HOST, Machine, Target};

/// An opt-level.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Speed,
    Size,
}

impl Level {
    pub const BOTH: [Self; 2] = [Self::Speed, Self::Size];

    pub fn name(self) -> &'static str {
        ["3", "s"][self as usize]
    }

    pub fn profile(self) -> &'static str {
        ["release", "small"][self as usize]
    }

    /// What the matrix calls a check of constant time at this level.
    pub fn check(self) -> &'static str {
        ["constant-time-3", "constant-time-s"][self as usize]
    }

    /// What it calls the check of the stack and the registers.
    pub fn residue_check(self) -> &'static str {
        ["residue-3", "residue-s"][self as usize]
    }
}

/// Builds a program and returns its path. For x86_64 that is the build which memcheck runs, and
/// which differs from a user's only in marking verdicts.
pub fn build(target: Target, level: Level, name: &str) -> Result<String> {
    let mut command = target.cargo(&format!("build --profile {}", level.profile()));
    if target == HOST {
        command.cfg(&["bitlane_memcheck"]);
    }
    path(&mut command, name)
}

/// Builds a program for Bochs, and returns its path. Only its linking differs from that of
/// [`build`], so the two share the library's build.
pub fn build_guest(level: Level, name: &str) -> Result<String> {
    let mut command = HOST.cargo(&format!("rustc --profile {}", level.profile()));
    select(command.cfg(&["bitlane_memcheck"]), name);
    executable(command.words("-- -C target-feature=+crt-static"))
}

/// Has a `cargo build` command build a program, and returns its path.
pub fn path(build: &mut Command, name: &str) -> Result<String> {
    executable(select(build, name))
}

fn select<'a>(build: &'a mut Command, name: &str) -> &'a mut Command {
    let selection = "--package bitlane-tests --no-default-features --features probes --message-format json-render-diagnostics --bin";
    build.words(selection).arg(name)
}

/// Runs a build whose messages are JSON, and returns the path of its last program.
pub fn executable(build: &mut Command) -> Result<String> {
    let messages = build.read()?;
    let (_, after) = messages
        .rsplit_once(r#""executable":""#)
        .ok_or("cargo built no program")?;
    Ok(after.split('"').next().unwrap_or_default().into())
}

/// A cargo command that runs the probe on `machine`.
pub fn run(machine: &Machine, profile: &str) -> Command {
    let mut command = machine
        .cargo("run --package bitlane-tests --no-default-features --features probes --bin probe");
    command.args(["--profile", profile]);
    command
}
