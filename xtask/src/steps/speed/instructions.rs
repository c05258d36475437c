//! Guards speed without a clock: the instructions of one call of each type on each backend, counted
//! by callgrind and Bochs on x86_64 and by qemu on aarch64, against `tests/instructions.txt`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::Result;
use crate::plumbing::command::{Run, compile_c, root, target_dir};
use crate::plumbing::files;
use crate::plumbing::machine::Machine;
use crate::plumbing::probe::{self, Level};
use crate::steps::correctness::avx512;

/// How many times its record a count may be. A lost inlining or a spilled batch costs more.
const TOLERANCE: f64 = 1.25;

const HEADING: &str = "\
# Instructions per byte in a release build. `cargo xtask instructions` compares, and `cargo xtask record` writes.
# PROCESSOR ALGORITHM BACKEND, then 64 bytes forward and back, then 8 KiB. Some types only go forward.
";

/// The counts for each processor, algorithm and backend.
pub type Counts = BTreeMap<String, Vec<f64>>;

fn path() -> PathBuf {
    root().join("tests/instructions.txt")
}

pub fn record() -> Result {
    let line = |(name, counts): (&String, &Vec<f64>)| {
        let counts: String = counts.iter().map(|count| format!(" {count:8.2}")).collect();
        format!("{name:41}{counts}\n")
    };
    files::write(
        &path(),
        HEADING.to_owned() + &measure()?.iter().map(line).collect::<String>(),
    )
}

pub fn compare() -> Result {
    let (recorded, measured) = (parse(&files::read(&path())?), measure()?);
    match faults(&recorded, &measured)[..] {
        [] => {
            eprintln!(
                "{} rows are within {TOLERANCE} times their records",
                measured.len()
            );
            Ok(())
        }
        ref faults => Err(format!(
            "{}\nIf that is meant, run `cargo xtask record`.",
            faults.join("\n")
        )),
    }
}

fn faults(recorded: &Counts, measured: &Counts) -> Vec<String> {
    let mut names: Vec<_> = recorded.keys().chain(measured.keys()).collect();
    names.sort();
    names.dedup();
    let fault = |name: &String| match (recorded.get(name), measured.get(name)) {
        (Some(old), Some(new))
            if old.len() == new.len()
                && old
                    .iter()
                    .zip(new)
                    .all(|(old, new)| *new <= old * TOLERANCE) =>
        {
            None
        }
        (old, new) => Some(format!("{name}: recorded {old:.2?}, counted {new:.2?}")),
    };
    names.into_iter().filter_map(fault).collect()
}

fn parse(text: &str) -> Counts {
    let row = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let (name, counts) = words.split_at_checked(3)?;
        Some((
            name.join(" "),
            counts
                .iter()
                .filter_map(|count| count.parse().ok())
                .collect(),
        ))
    };
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(row)
        .collect()
}

fn measure() -> Result<Counts> {
    let mut counts = Counts::new();

    let dump = target_dir().join("callgrind.out");
    let machine = Machine::valgrind(
        "valgrind --quiet --tool=callgrind --collect-atstart=no --toggle-collect=counted --dump-after=counted --combine-dumps=yes",
    );
    let mut callgrind = machine.runner();
    callgrind.arg(format!("--callgrind-out-file={}", dump.display()));
    callgrind.arg(probe::build(machine.target, Level::Speed, "probe")?);
    let regions = machine.expect(&mut callgrind).arg("count").read()?;
    add(
        &mut counts,
        "x86_64",
        &regions,
        &files::read(&dump)?,
        "totals: ",
    )?;

    let guest = avx512::count()?;
    add(
        &mut counts,
        "x86_64",
        &guest.stdout,
        &guest.stderr,
        "instructions: ",
    )?;

    for machine in [Machine::aarch64(), Machine::aarch64_with_sha3()] {
        counts.extend(under_qemu(&machine, "aarch64", "count", None)?);
    }
    Ok(counts)
}

/// Runs the probe with these `arguments`, for all algorithms or for those `named`.
pub fn under_qemu(
    machine: &Machine,
    processor: &str,
    arguments: &str,
    named: Option<&str>,
) -> Result<Counts> {
    let mut qemu = machine.runner();
    qemu.arg("-plugin")
        .arg(compile_c("xtask/qemu-trace.c", "-shared -fPIC")?);
    qemu.arg(probe::build(machine.target, Level::Speed, "probe")?);
    qemu.envs(named.map(|named| ("BITLANE_NAMED", named)));
    let output = machine.expect(&mut qemu).words(arguments).capture()?;
    let [regions, report] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    if !output.status.success() {
        return Err(report.into());
    }
    let mut counts = Counts::new();
    add(
        &mut counts,
        processor,
        &regions,
        &report,
        "region instructions=",
    )?;
    Ok(counts)
}

/// Pairs each line of `regions` with the next number in `report` that follows `label`.
fn add(counts: &mut Counts, processor: &str, regions: &str, report: &str, label: &str) -> Result {
    let number = |line: &str| {
        line.strip_prefix(label)?
            .split(' ')
            .next()?
            .parse::<f64>()
            .ok()
    };
    let mut totals = report.lines().filter_map(number);
    for region in regions.lines() {
        let [algorithm, backend, _, len] = region.split(' ').collect::<Vec<_>>()[..] else {
            return Err(format!("the probe printed `{region}`"));
        };
        let total = totals
            .next()
            .filter(|&total| total > 0.0)
            .ok_or(format!("{region} was not counted"))?;
        let len: f64 = len
            .parse()
            .or(Err(format!("the probe printed `{region}`")))?;
        counts
            .entry(format!("{processor} {algorithm} {backend}"))
            .or_default()
            .push(total / len);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slower_a_missing_and_a_new_row_are_faults() {
        let count = |measured| faults(&parse("x86_64 aes128 aes-ni 4 1"), &parse(measured)).len();
        assert_eq!(count("x86_64 aes128 aes-ni 3 1.2"), 0);
        assert_eq!(count("x86_64 aes128 aes-ni 4 1.3"), 1);
        assert_eq!(count("x86_64 aes128 aes-ni 4"), 1);
        assert_eq!(count("x86_64 aes128 ssse3 4 1"), 2);
    }
}
