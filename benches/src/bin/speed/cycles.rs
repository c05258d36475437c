//! The cycles of any subjects, for tuning.

use crate::row;
use bitlane_benches::{
    Race, Subject, parse_length,
    yardstick::{self, Yardstick},
};
use std::time::Duration;

const TIME_PER_LINE: Duration = Duration::from_millis(150);
const LEAST_TIME: Duration = Duration::from_secs(1);

/// Times every matching subject at every length, all in one race, so that any two lines compare.
pub fn print(subjects: &[Subject], pattern: &str, lengths: &[&str]) -> Result<(), String> {
    let lengths = if lengths.is_empty() {
        &["16K"]
    } else {
        lengths
    };
    let lengths: Vec<usize> = lengths
        .iter()
        .map(|text| parse_length(text))
        .collect::<Result<_, _>>()?;
    let mut lines = Vec::new();
    for subject in subjects.iter().filter(|subject| subject.matches(pattern)) {
        for &length in if subject.has_length() {
            &lengths[..]
        } else {
            &[0]
        } {
            if subject.takes(length) {
                lines.push((subject, length));
            } else {
                eprintln!("{subject} skips {length} B: it takes only whole blocks");
            }
        }
    }
    let widths = lines.iter().map(|(subject, _)| subject.to_string().len());
    let width = widths
        .max()
        .ok_or(format!("nothing to measure for `{pattern}`; see --list"))?;

    let yardsticks = [
        Some(row::cycle()?),
        yardstick::aes_floor(),
        yardstick::aes_chain(),
    ];
    let (yardsticks, units): (Vec<_>, Vec<_>) = yardsticks
        .into_iter()
        .flatten()
        .map(|Yardstick { job, units }| (job, units))
        .unzip();
    let jobs = lines.iter().map(|(subject, length)| subject.job(*length));
    let time = LEAST_TIME.max(TIME_PER_LINE * lines.len() as u32);
    let seconds = Race::new(yardsticks.into_iter().chain(jobs)).run(time);
    let cycle = seconds[0] / units[0];
    let cycles: Vec<f64> = seconds.iter().map(|seconds| seconds / cycle).collect();

    if cfg!(debug_assertions) {
        println!("THIS IS A DEBUG BUILD");
    }
    print!("clock {:.2} GHz", 1e-9 / cycle);
    if let [_, floor, chain] = units[..] {
        let (floor, chain) = (cycles[1] / floor, cycles[2] / chain);
        print!("; an AES round takes {floor:.3} cycles a block at best, {chain:.2} in a chain");
    }
    println!(
        "\n{:width$} {:>9} {:>11} {:>9}",
        "subject", "bytes", "cycles", "per byte"
    );
    for ((subject, length), cycles) in lines.iter().zip(&cycles[units.len()..]) {
        print!("{subject:width$} {length:9} {cycles:11.0}");
        match *length {
            0 => println!(),
            length => println!(" {:9.3}", cycles / length as f64),
        }
    }
    Ok(())
}
