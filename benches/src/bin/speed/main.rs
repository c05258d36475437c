//! Prints each speed figure beside its target, or the cycles of any subjects.

mod allocations;
mod beside_model;
mod cycles;
mod every_algorithm;
mod record;
mod row;
mod sheet;
mod targets;
mod traffic;

use bitlane_benches::{Subject, subjects};
use std::process::ExitCode;

const USAGE: &str = "\
usage: speed [WORD...]                     check the targets whose names contain every word
       speed --cycles PATTERN [LENGTH...]  measure subjects, at 16K unless lengths are given
       speed --record [PATTERN]            measure at every length, and save the data for the report
       speed --save NAME                   measure every target, and save the figures as data/NAME.tsv
       speed --beside-model                measure what the Arm model has figures for, and show both
       speed --list                        name the subjects

A PATTERN is ALGORITHM/IMPLEMENTATION/OPERATION, such as 'deoxys-ii-*/default,ssse3/seal,open'.
An empty or missing part matches everything.";

fn every_row(subjects: &[Subject]) -> Result<Vec<row::Row<'_>>, String> {
    let mut rows = targets::rows(subjects)?;
    rows.extend(every_algorithm::rows(subjects));
    rows.extend(traffic::rows(subjects));
    Ok(rows)
}

fn run(arguments: &[&str]) -> Result<(), String> {
    let subjects = subjects();
    match arguments {
        ["--help" | "-h"] => println!("{USAGE}"),
        ["--list"] => subjects.iter().for_each(|subject| println!("{subject}")),
        ["--cycles", pattern, lengths @ ..] => cycles::print(&subjects, pattern, lengths)?,
        _ if cfg!(debug_assertions) => return Err("timings need a build with --release".into()),
        ["--beside-model"] => beside_model::print(&subjects)?,
        ["--record"] => record::run(&subjects, "")?,
        ["--record", pattern] => record::run(&subjects, pattern)?,
        ["--save", name] => record::targets_alone(&subjects, name)?,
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
