//! The project's checks, as `cargo xtask STEP...`. `docs/testing.md` lists the tools they need.

mod plumbing;
mod reports;
mod schedule;
mod steps;

use std::process::ExitCode;

use plumbing::{bochs, coverage};
use reports::matrix;
use steps::speed::race;
use steps::{ALONE, CI, SLOW, Step};

type Result<T = ()> = std::result::Result<T, String>;

fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match &names.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => Err(usage()),
        ["ci"] => schedule::side_by_side(CI),
        ["all"] => all(),
        ["race", pattern] => race::run(pattern),
        ["bochs", program, arguments @ ..] => bochs::run(program, arguments),
        [name] => find(name).and_then(run),
        names => find_each(names).and_then(|steps| schedule::side_by_side(&steps)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn all() -> Result {
    coverage::forget()?;
    // The first slow step is by far the longest, and the others reuse the builds of `ci`.
    let steps = [&SLOW[..1], CI, &SLOW[1..]].concat();
    schedule::side_by_side(&steps).and(matrix::print())
}

fn run((name, about, check): Step) -> Result {
    eprintln!("\n=== {name}: {about}");
    coverage::keep_if_passed(name, check).map_err(|error| format!("{name} FAILED: {error}"))
}

fn find(name: &str) -> Result<Step> {
    let found = [CI, SLOW, ALONE]
        .concat()
        .into_iter()
        .find(|step| step.0 == name);
    found.ok_or_else(usage)
}

fn find_each(names: &[&str]) -> Result<Vec<Step>> {
    names.iter().map(|name| find(name)).collect()
}

fn usage() -> String {
    let mut text = String::from(
        "usage: cargo xtask ci | all | STEP... | race PATTERN | bochs PROGRAM [ARGUMENT...]\n",
    );
    for (heading, steps) in [
        ("`ci` runs these:", CI),
        ("`all` adds these, and then prints the matrix:", SLOW),
        ("These run only by name:", ALONE),
    ] {
        text += &format!("\n{heading}\n");
        for (name, about, _) in steps {
            text += &format!("  {name:19}{about}\n");
        }
    }
    text
}
