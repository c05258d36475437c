//! The rows of `targets.txt` that are measured rather than modelled.

use crate::rivals::Rivals;
use crate::row::{self, Figure, Kind, Row};
use bitlane_benches::{
    Subject, parse_length, peers,
    yardstick::{self, Yardstick},
};
use std::time::Duration;

const TARGETS: &str = include_str!("../../../targets.txt");
const TIME: Duration = Duration::from_millis(700);

const SOFT_BUILD: &str = "run RUSTFLAGS='--cfg aes_backend=\"soft\"' cargo run --release \
    --target-dir target/soft -p bitlane-benches --bin speed soft";

enum Against<'a> {
    /// A yardstick, and how many of its units stand for a byte.
    Units(fn() -> Result<Yardstick, String>, f64),
    Rivals(Rivals<'a>),
    /// Why the peer is absent.
    Absent(String),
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
    let subject = subjects.iter().find(|s| s.matches(subject))?;
    let (length, limit) = (parse_length(length).ok()?, limit.parse().ok()?);
    let against = Against::parse(yardstick, subjects)?;
    // A peer's algorithm and operation would only lengthen the name.
    let short = yardstick.split('/').nth(1).unwrap_or(yardstick);
    let name = format!("{subject} {length} B : {limit} {short}");
    Some(Row::new(name, move |sampling| match &against {
        _ if place != std::env::consts::ARCH => Err(format!("a target for {place}")),
        Against::Absent(reason) => Err(reason.clone()),
        Against::Rivals(rivals) => rivals.race(sampling, TIME, subject, length, limit),
        Against::Units(make, units_per_byte) => {
            let Yardstick { job, units } = make()?;
            sampling.race([subject.job(length), job], TIME, |cycles| {
                let (ours, theirs) = (
                    cycles[0] / length as f64,
                    cycles[1] / units * units_per_byte,
                );
                Figure {
                    value: ours / theirs,
                    limit,
                    kind: Kind::Ratio,
                    unit: format!(
                        "times {yardstick}; {ours:.3} against {theirs:.3} cycles per byte"
                    ),
                }
            })
        }
    }))
}

impl<'a> Against<'a> {
    fn parse(yardstick: &str, subjects: &'a [Subject]) -> Option<Self> {
        const NO_AES: &str = "no AES instructions";
        let rounds_per_byte = |name| {
            let rounds = yardstick.strip_prefix(name)?.strip_suffix(')')?;
            Some(rounds.parse::<f64>().ok()? / 16.0)
        };
        Some(if yardstick == "cycles" {
            Self::Units(row::cycle, 1.0)
        } else if let Some(rounds) = rounds_per_byte("floor(") {
            Self::Units(|| yardstick::aes_floor().ok_or(NO_AES.into()), rounds)
        } else if let Some(rounds) = rounds_per_byte("chain(") {
            Self::Units(|| yardstick::aes_chain().ok_or(NO_AES.into()), rounds)
        } else if let Some(rivals) = Rivals::find(subjects, yardstick) {
            Self::Rivals(rivals)
        } else {
            Self::Absent(match yardstick.split('/').nth(1)? {
                "rustcrypto-soft" => SOFT_BUILD.into(),
                name => peers::absent()
                    .iter()
                    .find(|peer| peer.name == name)?
                    .to_string(),
            })
        })
    }
}
