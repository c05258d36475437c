//! The constant-time check where memcheck cannot go: the probe runs under several secrets, and each
//! region must touch the same addresses of code and data every time.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use crate::Result;
use crate::plumbing::command::{Run, cargo, compile_c, program, target_dir};
use crate::plumbing::machine::{Machine, has_avx512};
use crate::plumbing::probe::{self, Level};
use crate::steps::correctness::vpclmulqdq;

/// What each byte of noise is ANDed and then XORed with: zeros, ones, noise, and runs of carries.
const PATTERNS: [[u8; 2]; 4] = [[0, 0], [0, 0xff], [0xff, 0], [0x01, 0xfe]];

/// aarch64 under qemu, with and without AES instructions, and with the SHA-3 extension.
pub fn aarch64(level: Level) -> Result {
    let with_aes = Machine::aarch64().checking_only("portable arm-aes");
    let machines = [
        with_aes,
        Machine::aarch64_without_aes(),
        Machine::aarch64_with_sha3(),
    ];
    under_qemu(&machines, level)
}

/// armv7 under qemu, with NEON and in portable code.
pub fn armv7(level: Level) -> Result {
    under_qemu(&[Machine::armv7()], level)
}

fn under_qemu(machines: &[Machine], level: Level) -> Result {
    let plugin = compile_c("xtask/qemu-trace.c", "-shared -fPIC")?;
    for machine in machines {
        let path = probe::build(machine.target, level, "probe")?;
        compare(machine, level, Scope::Brief, || {
            let mut command = machine.runner();
            command.arg("-plugin").arg(&plugin).arg(&path);
            command
        })?;
    }
    Ok(())
}

/// How much of the probe to trace. A step may take 15 microseconds in a virtual machine.
#[derive(Clone, Copy)]
pub enum Scope {
    /// A few lengths, for the algorithms whose names hold one of these words. `$` ends a name.
    Sample(&'static str),
    /// A few lengths.
    Brief,
    /// For a backend that memcheck cannot run, and whose paths depend on the length.
    EveryLength,
}

/// Each kernel once.
pub const FOR_VAES: Scope = Scope::Sample(
    "aes128$ aes128-gcm aes128-ocb aes128-xts camellia128$ camellia128-gcm deoxys-i-128 deoxys-ii-128 \
     colm127 sundae-aes-96 gcm-16",
);
/// Most kernels once.
pub const FOR_AVX512: Scope = Scope::Sample(
    "aes128-gcm aes128-ocb aes128-xts aes192$ aes192-gcm camellia128-gcm deoxys-ii-128 colm127 gift64 \
     skinny128-128 morus640 xchacha",
);

/// VAES and VPCLMULQDQ.
pub fn vaes(level: Level, scope: Scope) -> Result {
    stepped(&Machine::vpclmulqdq(""), level, scope)
}

pub fn avx512(level: Level, scope: Scope) -> Result {
    if !has_avx512() {
        eprintln!("SKIPPED: avx512, which this processor lacks");
        return Ok(());
    }
    stepped(&Machine::native().checking_only("avx512"), level, scope)
}

/// A step at a time, on this processor.
fn stepped(machine: &Machine, level: Level, scope: Scope) -> Result {
    cargo("build --release --package xtask --features stepper --example stepper").run()?;
    let mut preload = target_dir()
        .join("release/examples/libstepper.so")
        .into_os_string();
    if let Some(emulator) = vpclmulqdq::emulator()? {
        preload.push(":");
        preload.push(emulator);
    }
    let path = probe::build(machine.target, level, "probe")?;
    compare(machine, level, scope, || {
        // Every run must have its memory at the same addresses.
        let mut command = program("setarch");
        command.args(["--addr-no-randomize", "env"]);
        command
            .arg(format!("LD_PRELOAD={}", preload.display()))
            .arg(&path);
        if let Scope::Sample(names) = scope {
            command.env("BITLANE_NAMED", names);
        }
        command
    })
}

fn compare(
    machine: &Machine,
    level: Level,
    scope: Scope,
    probe: impl Fn() -> Command + Sync,
) -> Result {
    let differing = |arguments: &str| -> Result<(Vec<String>, Vec<Region>)> {
        let run = |pattern| {
            regions(
                machine.expect(probe().words(arguments).env("BITLANE_CHECK", level.check())),
                pattern,
            )
        };
        let runs = thread::scope(|scope| {
            let threads = PATTERNS.map(|pattern| scope.spawn(move || run(pattern)));
            threads.map(|thread| thread.join().unwrap())
        });
        let mut runs = runs.into_iter().collect::<Result<Vec<_>>>()?;
        let first = runs.remove(0);
        let differs = |i: &usize| runs.iter().any(|run| run.get(*i) != first.get(*i));
        let names = (0..first.len())
            .filter(differs)
            .map(|i| first[i].name.clone());
        Ok((names.collect(), first))
    };

    let (leaks, regions) = differing(match scope {
        Scope::EveryLength => "trace every-length",
        _ => "trace",
    })?;
    if !leaks.is_empty() {
        return Err(format!(
            "the trace depends on a secret in: {}",
            leaks.join(", ")
        ));
    }
    eprintln!("{} traces are the same under every secret", regions.len());
    for control in ["leak-branch", "leak-address"] {
        if differing(&format!("trace {control}"))?.0.is_empty() {
            return Err(format!("the comparison did not flag the control {control}"));
        }
        eprintln!("the control {control} was flagged, as it must be");
    }
    Ok(())
}

#[derive(PartialEq)]
struct Region {
    /// The algorithm and the backend.
    name: String,
    /// The count of instructions, and the hash.
    trace: String,
}

fn regions(probe: &mut Command, pattern: [u8; 2]) -> Result<Vec<Region>> {
    let (reader, mut writer) = std::io::pipe().map_err(|error| error.to_string())?;
    writer
        .write_all(&pattern)
        .map_err(|error| error.to_string())?;
    let output = probe.stdin(Stdio::from(reader)).capture()?;
    let [names, report] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    let traces: Vec<_> = report
        .lines()
        .filter(|line| line.starts_with("region "))
        .collect();
    let is_whole = !traces.is_empty() && traces.len() == names.lines().count();
    if !output.status.success() || !is_whole || report.contains("instructions=0 ") {
        return Err(format!("the probe was not traced to its end:\n{report}"));
    }
    let region = |(name, trace): (&str, &str)| Region {
        name: name.into(),
        trace: trace.into(),
    };
    Ok(names.lines().zip(traces).map(region).collect())
}
