//! Measures what the Arm model has figures for, and prints both as a table in Markdown.

use crate::{machine, row};
use bitlane_benches::{Subject, parse_length};
use std::time::Duration;

const MODELLED: &str = include_str!("../../../data/arm-model.tsv");
const CORES: [&str; 3] = ["cortex-a53", "neoverse-n1", "neoverse-v2"];
const TIME_PER_LINE: Duration = Duration::from_millis(300);

pub fn print(subjects: &[Subject]) -> Result<(), String> {
    // Each is a subject, a length, a core and a figure, and they are sorted.
    let lines: Vec<[&str; 4]> = MODELLED
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').collect::<Vec<_>>().try_into())
        .collect::<Result<_, _>>()
        .map_err(|line| format!("arm-model.tsv has a bad line: {line:?}"))?;

    println!("Measured on {}.", machine::description());
    println!("Cycles per byte, or per call for 0 bytes. A cycle is one of a chain of adds.\n");
    let models = CORES.map(|core| format!("{core}, modelled")).join(" | ");
    println!("| subject | bytes | measured | {models} |");
    println!("|{}", " --- |".repeat(3 + CORES.len()));
    for group in lines.chunk_by(|a, b| a[..2] == b[..2]) {
        let [pattern, bytes, ..] = group[0];
        let Some(subject) = subjects.iter().find(|subject| subject.matches(pattern)) else {
            eprintln!("skipped: this processor or this build has no {pattern}");
            continue;
        };
        let length = parse_length(bytes)?;
        let measured = row::cycles([subject.job(length)], TIME_PER_LINE)?[0] / length.max(1) as f64;
        let modelled = CORES.map(|core| group.iter().find(|line| line[2] == core));
        let modelled = modelled.map(|line| line.map_or("", |line| line[3]));
        let modelled = modelled.join(" | ");
        println!("| {subject} | {length} | {measured:.3} | {modelled} |");
    }
    Ok(())
}
