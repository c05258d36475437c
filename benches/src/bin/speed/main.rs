//! Prints each speed figure beside its target, or the cycles of any subjects.

mod allocations;
mod beside_model;
mod cycles;
mod every_algorithm;
mod machine;
mod record;
mod rivals;
mod row;
mod sheet;
mod targets;
mod traffic;

use bitlane_benches::{Subject, agreement, peers, subjects};
use std::process::ExitCode;

const USAGE: &str = "\
usage: speed [WORD...]                     check the targets whose names contain every word
       speed --cycles PATTERN [LENGTH...]  measure subjects, at 16K unless lengths are given
       speed --record                      measure all that the report shows, and replace its data
       speed --trial                       the same with little sampling, for work on the report
       speed --beside-model                measure what the Arm model has figures for, and show both
       speed --list                        name the subjects

A PATTERN is ALGORITHM/IMPLEMENTATION/OPERATION, such as 'deoxys-ii-*/default,ssse3/seal,open'.
An empty or missing part matches everything. `default` is the backend that a user gets, and
`peers` is every other library.";

fn every_row(subjects: &[Subject]) -> Result<Vec<row::Row<'_>>, String> {
    let mut rows = targets::rows(subjects)?;
    rows.extend(every_algorithm::rows(subjects));
    rows.extend(traffic::rows(subjects));
    Ok(rows)
}

fn run(arguments: &[&str]) -> Result<(), String> {
    if let ["--help" | "-h"] = arguments {
        println!("{USAGE}");
        return Ok(());
    }
    let subjects = subjects();
    peers::absent().iter().for_each(|peer| eprintln!("{peer}"));
    agreement::check(&subjects, &agreement::LENGTHS)?;
    match arguments {
        ["--list"] => subjects.iter().for_each(|subject| println!("{subject}")),
        ["--cycles", pattern, lengths @ ..] => cycles::print(&subjects, pattern, lengths)?,
        _ if cfg!(debug_assertions) => return Err("timings need a build with --release".into()),
        ["--beside-model"] => beside_model::print(&subjects)?,
        ["--record"] => record::run(&subjects, false)?,
        ["--trial"] => record::run(&subjects, true)?,
        words if words.iter().any(|word| word.starts_with("--")) => return Err(USAGE.into()),
        words => {
            let mut rows = every_row(&subjects)?;
            rows.retain(|row| words.iter().all(|word| row.name.contains(word)));
            row::report(&rows)?;
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
