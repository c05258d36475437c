//! No call leaves a secret on the stack or in a vector register. The firmware's probe checks Cortex-M.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, program};
use crate::plumbing::coverage;
use crate::plumbing::machine::{AARCH64, HOST, Machine};
use crate::plumbing::probe::{self, Level};
use crate::steps::correctness::avx512;

/// This processor, and emulated ones with VAES and AVX-512 and on aarch64.
pub fn check(level: Level) -> Result {
    let native = &mut program(probe::build(HOST, level, "residue")?);
    record(level, "x86_64", &Machine::native().expect(native).read()?)?;

    let guest = avx512::guest(level, "residue")?;
    record(
        level,
        "x86_64",
        &avx512::run(&guest, "", "vaes avx512")?.stdout,
    )?;

    let machine = Machine::aarch64_with_dit();
    let arm: &mut Command = &mut machine.runner();
    arm.arg(probe::build(AARCH64, level, "residue")?).arg("dit");
    record(level, "aarch64", &machine.expect(arm).read()?)
}

/// armv7, with NEON and in portable code. There too each algorithm states its whole depth.
pub fn armv7(level: Level) -> Result {
    let machine = Machine::armv7();
    let mut qemu = machine.runner();
    qemu.arg(probe::build(machine.target, level, "residue")?);
    record(level, "arm", &machine.expect(&mut qemu).read()?)
}

/// A build without vectors, where each algorithm states its whole depth.
pub fn without_vectors() -> Result {
    for level in Level::BOTH {
        let mut build = HOST.cargo(&format!("build --profile {}", level.profile()));
        let residue = &mut program(probe::path(build.cfg(&["bitlane_portable"]), "residue")?);
        Machine::portable().expect(residue).run()?;
    }
    Ok(())
}

/// Each line of `clean` is an algorithm and a backend.
fn record(level: Level, processor: &str, clean: &str) -> Result {
    let subjects: Vec<_> = clean
        .lines()
        .filter_map(|line| line.split_once(' '))
        .collect();
    if subjects.is_empty() {
        return Err(format!("nothing was checked on {processor}"));
    }
    eprintln!(
        "{} pairs of an algorithm and a backend left no secret on {processor}",
        subjects.len()
    );
    subjects.into_iter().try_for_each(|(algorithm, backend)| {
        coverage::record_on(level.residue_check(), processor, backend, algorithm)
    })
}
