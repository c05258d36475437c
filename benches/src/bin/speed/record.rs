//! Measures subjects at every length and the targets that name them, and saves both for the report.

use crate::row::{self, Row, Verdict};
use crate::sheet::Sheet;
use bitlane_benches::{Race, Subject, yardstick};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// These fit the caches together, and share a race.
const SHORT: [usize; 8] = [16, 64, 256, 1024, 1500, 2033, 4096, 16 << 10];
const LONG: [usize; 2] = [1 << 20, 10 << 20];
const TIME_PER_LINE: Duration = Duration::from_millis(5);
/// A neighbour can be busy for seconds, so each line is timed this often, minutes apart.
const PASSES: usize = 4;
/// A call of more cycles is timed in one pass only.
const SLOW_CALL: f64 = 2e7;

/// The fewest cycles so far, by subject and length.
type Fastest = HashMap<(String, usize), f64>;

/// Rows that `pattern` does not match keep their figures.
pub fn run(subjects: &[Subject], pattern: &str) -> Result<(), String> {
    // A gateway has one size, which its target gives.
    let is_chosen = |s: &&Subject| s.matches(pattern) && !s.operation.starts_with("gateway");
    let chosen: Vec<_> = subjects.iter().filter(is_chosen).collect();
    if chosen.is_empty() {
        return Err(format!("nothing matches `{pattern}`; see --list"));
    }
    let groups: Vec<_> = chosen
        .chunk_by(|a, b| (a.algorithm, a.operation) == (b.algorithm, b.operation))
        .collect();
    let rows = rows_about(subjects, pattern)?;

    let start = Instant::now();
    let mut cycles = Sheet::open("cycles", "subject\tbytes\tcycles for a call\tkind");
    for (name, rounds) in [
        ("floor", yardstick::aes_floor()),
        ("chain", yardstick::aes_chain()),
    ] {
        if let Some(rounds) = rounds {
            let [per_call] = row::cycles([rounds.job], Duration::from_millis(500))?[..] else {
                unreachable!()
            };
            cycles.set(
                format!("aes-round/{name}/one-block\t16"),
                format!("{:.3}\tyardstick", per_call / rounds.units),
            );
        }
    }
    let mut fastest = Fastest::new();
    for pass in 1..=PASSES {
        for (step, group) in groups.iter().enumerate() {
            let name = format!("{}//{}", group[0].algorithm, group[0].operation);
            progress(
                start,
                &format!("pass {pass}/{PASSES}"),
                step,
                groups.len(),
                &name,
            );
            for (subject, length, figure) in measure(group, &fastest)? {
                let least = fastest
                    .entry((subject.to_string(), length))
                    .or_insert(figure);
                *least = figure.min(*least);
                cycles.set(
                    format!("{subject}\t{length}"),
                    format!("{least:.0}\t{}", kind(subject)),
                );
            }
        }
    }
    cycles.save()?;
    save_targets("targets", &rows, start)
}

/// Saves every target, and no lengths, in the sheet `name`.
pub fn targets_alone(subjects: &[Subject], name: &str) -> Result<(), String> {
    save_targets(name, &rows_about(subjects, "")?, Instant::now())
}

/// The rows whose subject `pattern` matches.
fn rows_about<'a>(subjects: &'a [Subject], pattern: &str) -> Result<Vec<Row<'a>>, String> {
    let mut rows = crate::every_row(subjects)?;
    rows.retain(|row| {
        subjects
            .iter()
            .any(|s| s.matches(pattern) && row.name.starts_with(&format!("{s} ")))
    });
    Ok(rows)
}

/// Measures `rows`, and each miss again.
fn save_targets(name: &str, rows: &[Row<'_>], start: Instant) -> Result<(), String> {
    let mut verdicts = Sheet::open(
        name,
        "subject\ttarget\tverdict\tfigure\tlimit\twhat the figure counts",
    );
    let mut missed = Vec::new();
    for (step, row) in rows.iter().enumerate() {
        progress(start, "targets", step, rows.len(), &row.name);
        missed.extend(record_row(&mut verdicts, row, f64::INFINITY).map(|value| (row, value)));
    }
    for (step, &(row, value)) in missed.iter().enumerate() {
        progress(start, "misses again", step, missed.len(), &row.name);
        record_row(&mut verdicts, row, value);
    }
    verdicts.save()
}

fn progress(start: Instant, stage: &str, step: usize, steps: usize, name: &str) {
    let seconds = start.elapsed().as_secs();
    eprintln!("[{stage}, {}/{steps}, {seconds} s] {name}", step + 1);
}

fn kind(subject: &Subject) -> &'static str {
    match subject.backend() {
        _ if subject.is_default() => "default",
        Some(_) => "backend",
        None => "peer",
    }
}

/// Saves the row's figure if it is under `earlier`, and returns it if it is a miss.
fn record_row(sheet: &mut Sheet, row: &Row<'_>, earlier: f64) -> Option<f64> {
    let (subject, rest) = row.name.split_once(' ').unwrap_or((&row.name, ""));
    let skipped = |reason: &String| eprintln!("  skipped: {reason}");
    let figure = row.measure().inspect_err(skipped).ok()?;
    let (verdict, value) = (figure.verdict(), figure.value);
    if value < earlier {
        let line = format!("{verdict}\t{value:.4}\t{}\t{}", figure.limit, figure.unit);
        sheet.set(format!("{subject}\t{rest}"), line);
    }
    (verdict == Verdict::Missed).then_some(value)
}

/// The cycles of a call for the implementations of one operation, at each length that they take.
fn measure<'a>(
    group: &[&'a Subject],
    fastest: &Fastest,
) -> Result<Vec<(&'a Subject, usize, f64)>, String> {
    let at = |lengths: &[usize]| -> Vec<(&Subject, usize)> {
        let lines = group
            .iter()
            .flat_map(|&subject| lengths.iter().map(move |&length| (subject, length)));
        lines
            .filter(|(subject, length)| subject.takes(*length))
            .collect()
    };
    let has_length = group[0].has_length();
    let short = at(if has_length { &SHORT } else { &[0] });
    let jobs = short.iter().map(|(subject, length)| subject.job(*length));
    let figures = row::cycles(jobs, TIME_PER_LINE * short.len().max(4) as u32)?;
    let mut lines: Vec<_> = short
        .into_iter()
        .zip(figures)
        .map(|((subject, length), figure)| (subject, length, figure))
        .collect();

    for (subject, length) in at(if has_length { &LONG } else { &[] }) {
        if fastest.get(&(subject.to_string(), length)) > Some(&SLOW_CALL) {
            continue;
        }
        let cycle = row::cycle()?;
        let mut clock = Race::new([cycle.job]);
        let mut job = subject.job(length);
        // A call that takes over 20 ms is made once.
        let mut fastest = job.time(1);
        let calls = (Duration::from_millis(20).div_duration_f64(fastest) as usize).min(6);
        for _ in 0..calls {
            fastest = fastest.min(job.time(1));
        }
        let seconds_per_cycle = clock.run(Duration::from_millis(3))[0] / cycle.units;
        lines.push((subject, length, fastest.as_secs_f64() / seconds_per_cycle));
    }
    Ok(lines)
}
