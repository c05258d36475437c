//! The targets for the sizes that real traffic has.

use crate::row::{self, Figure, Kind, Outcome, Row};
use bitlane_benches::Subject;
use std::time::Duration;

/// How many times the cost of a longer input a shorter one may have.
const TAIL_LIMIT: f64 = 1.15;
/// A whole number of every algorithm's batches.
const LONGEST: usize = 1024;
const PACKETS: [usize; 2] = [64, 1500];

pub fn rows(subjects: &[Subject]) -> Vec<Row<'_>> {
    let is_main =
        |s: &&Subject| ["seal", "open", "encrypt", "decrypt", "ctr", "tag"].contains(&s.operation);
    let mut rows = Vec::new();
    for ours in subjects.iter().filter(|s| s.is_default()).filter(is_main) {
        rows.push(Row::new(format!("{ours} tails"), || tails(ours)));
        let is_peer = |s: &&Subject| {
            s.backend().is_none() && (s.algorithm, s.operation) == (ours.algorithm, ours.operation)
        };
        for peer in subjects.iter().filter(is_peer) {
            for length in PACKETS.into_iter().filter(|&length| ours.takes(length)) {
                let name = format!("{ours} {length} B : ahead of {}", peer.implementation);
                rows.push(Row::new(name, move || ahead(ours, peer, length)));
            }
        }
    }
    rows
}

/// No length costs much more than a longer one, be that the next whole batch or any before it.
fn tails(subject: &Subject) -> Outcome {
    let lengths = (16..=LONGEST)
        .step_by(16)
        .flat_map(|whole| [whole - 1, whole]);
    let lengths: Vec<_> = lengths.filter(|&length| subject.takes(length)).collect();
    let jobs = lengths.iter().map(|&length| subject.job(length));
    let cycles = row::cycles(jobs, Duration::from_millis(400))?;
    let pairs = (0..cycles.len())
        .flat_map(|short| (short + 1..cycles.len()).map(move |long| (short, long)));
    let ratio = |&(short, long): &(usize, usize)| cycles[short] / cycles[long];
    let worst = pairs
        .max_by(|a, b| ratio(a).total_cmp(&ratio(b)))
        .ok_or("too few lengths")?;
    Ok(Figure {
        value: ratio(&worst),
        limit: TAIL_LIMIT,
        kind: Kind::Ratio,
        unit: format!("times {} B, at {} B", lengths[worst.1], lengths[worst.0]),
    })
}

fn ahead(ours: &Subject, peer: &Subject, length: usize) -> Outcome {
    let jobs = [ours.job(length), peer.job(length)];
    row::race(jobs, Duration::from_millis(100), |[ours, theirs]| Figure {
        value: ours / theirs,
        limit: 1.0,
        kind: Kind::Ratio,
        unit: format!("times {peer}; {ours:.0} against {theirs:.0} cycles"),
    })
}
