//! Times this tree beside the released commit, in one process: `race [PATTERN]`.
//!
//! `cargo xtask race` links that commit's benchmarks as `released`. Built in the workspace, this
//! races the tree against itself, which shows the noise.

#![allow(
    unexpected_cfgs,
    reason = "the feature is in the manifest that `cargo xtask race` writes"
)]

#[cfg(not(feature = "released"))]
extern crate bitlane_benches as released;

mod aligned;
mod report;
mod row;

use row::Row;
use std::{process::ExitCode, time::Duration};

const USAGE: &str = "\
usage: race [PATTERN]

A PATTERN is ALGORITHM/BACKEND/OPERATION, such as 'deoxys-ii-*/default,ssse3/seal,open'.
An empty or missing part matches everything.";

/// Each pass goes through all its rows, so that no row meets only one disturbance.
const PASSES_OVER_ALL: usize = 2;
const PASSES_OVER_MISSES: usize = 4;

/// The rows of a pass share its time, within these bounds for each.
const TIME_PER_PASS: Duration = Duration::from_secs(5);
const SHORTEST: Duration = Duration::from_millis(8);
const LONGEST_AT_FIRST: Duration = Duration::from_millis(25);
const LONGEST_FOR_A_MISS: Duration = Duration::from_millis(150);

fn pass(rows: Vec<&mut Row<'_>>, longest: Duration) {
    let share = TIME_PER_PASS.checked_div(rows.len() as u32);
    let time = share.unwrap_or_default().clamp(SHORTEST, longest);
    rows.into_iter().for_each(|row| row.sample(time));
}

fn run(pattern: &str) -> Result<(), String> {
    if cfg!(debug_assertions) {
        return Err("timings need a build with --release".into());
    }
    if cfg!(not(feature = "released")) {
        println!("BOTH SIDES ARE THIS TREE; `cargo xtask race` links the released commit");
    }
    let (current, released) = (bitlane_benches::subjects(), released::subjects());
    let mut rows = row::pair(&current, &released, pattern)?;
    for _ in 0..PASSES_OVER_ALL {
        pass(rows.iter_mut().collect(), LONGEST_AT_FIRST);
    }
    for _ in 0..PASSES_OVER_MISSES {
        let misses = rows.iter_mut().filter(|row| row.is_missed());
        pass(misses.collect(), LONGEST_FOR_A_MISS);
    }
    report::print(&rows)
}

fn main() -> ExitCode {
    let outcome = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => run(""),
        [pattern] if !pattern.starts_with('-') => run(pattern),
        _ => Err(USAGE.into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
