//! The targets for the sizes that real traffic has.

use crate::rivals::Rivals;
use crate::row::{self, Figure, Kind, Outcome, Row, Sampling};
use bitlane_benches::Subject;
use std::time::Duration;

/// How many times the cost of a longer input a shorter one may have.
const TAIL_LIMIT: f64 = 1.15;
/// A whole number of every algorithm's batches.
const LONGEST: usize = 1024;
const PACKETS: [usize; 2] = [64, 1500];

pub fn rows(subjects: &[Subject]) -> Vec<Row<'_>> {
    let is_main = |s: &&Subject| s.matches("/default/seal,open,encrypt,decrypt,ctr,stream,tag");
    let mut rows = Vec::new();
    for ours in subjects.iter().filter(is_main) {
        rows.push(Row::new(format!("{ours} tails"), |sampling| {
            tails(sampling, ours)
        }));
        let peers = format!("{}/peers/{}", ours.algorithm, ours.operation);
        for length in PACKETS.into_iter().filter(|&length| ours.takes(length)) {
            if let Some(peers) = Rivals::find(subjects, &peers) {
                let name = format!("{ours} {length} B : ahead of peers");
                rows.push(Row::new(name, move |sampling| {
                    peers.race(sampling, Duration::from_millis(200), ours, length, 1.0)
                }));
            }
        }
    }
    rows
}

/// No length costs much more than a longer one, be that the next whole batch or any before it.
fn tails(sampling: Sampling, subject: &Subject) -> Outcome {
    let lengths = (16..=LONGEST)
        .step_by(16)
        .flat_map(|whole| [whole - 1, whole]);
    let lengths: Vec<_> = lengths.filter(|&length| subject.takes(length)).collect();
    let jobs = lengths.iter().map(|&length| subject.job(length));
    let cycles = row::cycles(jobs, Duration::from_millis(400).mul_f64(sampling.share))?;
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
