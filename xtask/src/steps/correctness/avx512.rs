//! The backend `avx512` on any machine: the program `guest` gives its answers under Bochs, and those
//! of the references here. `BITLANE_NAMED` may list parts of the algorithms' names.

use crate::Result;
use crate::plumbing::bochs::{Guest, Output};
use crate::plumbing::command::{Run, program};
use crate::plumbing::{coverage, probe, probe::Level};

/// Those of the emulated processor. The guest fails if it finds any others.
const BACKENDS: &str = "portable ssse3 aes-ni avx2 aes-ni-avx2 vaes avx512";

pub fn check() -> Result {
    let path = probe::build_guest(Level::Speed, "guest")?;
    let references = program(&path).arg("references").read()?;
    let guest = Guest::load(path.as_ref())?;

    let answers = run(&guest, "answers", "avx512")?.stdout;
    let count = references.lines().count();
    if count == 0 || answers.lines().count() != count {
        return Err("the guest and the references gave different cases, or none".into());
    }
    let wrong = differences(&answers, &references);
    if !wrong.is_empty() {
        return Err(format!("these answers are wrong:\n{}", wrong.join("\n")));
    }
    let control = run(&guest, "wrong-answer", "avx512")?.stdout;
    if differences(&control, &references).len() != 1 {
        return Err("the comparison missed the planted wrong answer".into());
    }

    let mut algorithms: Vec<_> = answers
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    algorithms.dedup();
    eprintln!(
        "{count} answers of {} algorithms are right on EMULATED AVX-512, and the control was flagged",
        algorithms.len()
    );
    let record = |algorithm| coverage::record_on("bytes", "x86_64", "avx512", algorithm);
    algorithms.into_iter().try_for_each(record)
}

/// What the guest prints when it counts the instructions of the backends that valgrind hides.
pub fn count() -> Result<Output> {
    run(&guest(Level::Speed, "guest")?, "count", "vaes avx512")
}

/// The program `name`, ready for Bochs.
pub fn guest(level: Level, name: &str) -> Result<Guest> {
    Guest::load(probe::build_guest(level, name)?.as_ref())
}

/// Runs the guest to success, on `only` these backends.
pub fn run(guest: &Guest, argument: &str, only: &str) -> Result<Output> {
    let mut variables = vec![
        format!("BITLANE_BACKENDS={BACKENDS}"),
        format!("BITLANE_ONLY={only}"),
    ];
    let named = std::env::var("BITLANE_NAMED");
    variables.extend(named.map(|parts| format!("BITLANE_NAMED={parts}")));
    let output = guest.run(&[argument], &variables)?;
    match output.status {
        0 => Ok(output),
        status => Err(format!(
            "{}the guest ended with status {status}, after `{}`",
            output.stderr,
            output.stdout.lines().last().unwrap_or_default()
        )),
    }
}

/// The lines of `answers` that differ from those of `references`.
fn differences<'a>(answers: &'a str, references: &str) -> Vec<&'a str> {
    let pairs = answers.lines().zip(references.lines());
    pairs
        .filter_map(|(answer, reference)| (answer != reference).then_some(answer))
        .collect()
}
