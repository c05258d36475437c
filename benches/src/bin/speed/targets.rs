//! The rows of `targets.txt` that are measured rather than modelled.

use crate::row::{self, Figure, Kind, Outcome, Row};
use bitlane_benches::{
    Job, Subject, parse_length,
    yardstick::{self, Yardstick},
};
use std::time::Duration;

const TARGETS: &str = include_str!("../../../targets.txt");
const TIME: Duration = Duration::from_millis(700);

/// Peers that only some builds have, and how to get them.
const OPTIONAL_PEERS: [(&str, &str); 4] = [
    ("/libgcrypt/", "needs --features libgcrypt"),
    ("/openssl/", "needs --features openssl"),
    ("/ring/", "needs --features ring"),
    (
        "/rustcrypto-soft/",
        "run RUSTFLAGS='--cfg aes_backend=\"soft\"' cargo run --release \
         --target-dir target/soft -p bitlane-benches --bin speed soft",
    ),
];

enum Against<'a> {
    Cycles,
    Rounds(fn() -> Option<Yardstick>, f64),
    Subject(&'a Subject),
    Absent(&'static str),
}

pub fn rows(subjects: &[Subject]) -> Result<Vec<Row<'_>>, String> {
    let lines = TARGETS.lines().filter(|line| line.starts_with("x86_64"));
    lines
        .map(|line| parse(line, subjects).ok_or(format!("targets.txt has a bad line: {line}")))
        .collect()
}

fn parse<'a>(line: &'static str, subjects: &'a [Subject]) -> Option<Row<'a>> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [place, subject, length, limit, yardstick] = fields.try_into().ok()?;
    let find = |pattern| subjects.iter().find(|subject| subject.matches(pattern));
    let rounds = |name| {
        yardstick
            .strip_prefix(name)?
            .strip_suffix(')')?
            .parse()
            .ok()
    };

    let (subject, length, limit) = (
        find(subject)?,
        parse_length(length).ok()?,
        limit.parse().ok()?,
    );
    let against = if yardstick == "cycles" {
        Against::Cycles
    } else if let Some(rounds) = rounds("floor(") {
        Against::Rounds(yardstick::aes_floor, rounds)
    } else if let Some(rounds) = rounds("chain(") {
        Against::Rounds(yardstick::aes_chain, rounds)
    } else if let Some(peer) = find(yardstick) {
        Against::Subject(peer)
    } else {
        Against::Absent(
            OPTIONAL_PEERS
                .iter()
                .find(|(peer, _)| yardstick.contains(peer))?
                .1,
        )
    };
    // A peer's algorithm and operation would only lengthen the name.
    let short = yardstick.split('/').nth(1).unwrap_or(yardstick);
    Some(Row::new(
        format!("{subject} {length} B : {limit} {short}"),
        move || {
            if place != std::env::consts::ARCH {
                return Err(format!("a target for {place}"));
            }
            measure(subject, length, limit, &against, yardstick)
        },
    ))
}

fn measure(
    subject: &Subject,
    length: usize,
    limit: f64,
    against: &Against<'_>,
    name: &str,
) -> Outcome {
    let (job, calls_per_byte) = against.job(length)?;
    row::race([subject.job(length), job], TIME, |[ours, theirs]| {
        let (ours, theirs) = (ours / length as f64, theirs * calls_per_byte);
        Figure {
            value: ours / theirs,
            limit,
            kind: Kind::Ratio,
            unit: format!("times {name}; {ours:.3} against {theirs:.3} cycles per byte"),
        }
    })
}

impl Against<'_> {
    /// The yardstick's job, and how many of its calls stand for a byte.
    fn job(&self, length: usize) -> Result<(Job, f64), String> {
        let (Yardstick { job, units }, units_per_byte) = match *self {
            Self::Cycles => (row::cycle()?, 1.0),
            Self::Rounds(yardstick, rounds) => {
                (yardstick().ok_or("no AES instructions")?, rounds / 16.0)
            }
            Self::Subject(peer) => return Ok((peer.job(length), 1.0 / length as f64)),
            Self::Absent(advice) => return Err(advice.into()),
        };
        Ok((job, units_per_byte / units))
    }
}
