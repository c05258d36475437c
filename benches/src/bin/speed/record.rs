//! Measures what the report shows, and every target, and saves both in the place of all older data.

use crate::row::{self, Figure, Row, Sampling, Verdict};
use crate::{machine, sheet};
use bitlane_benches::{Implementation, Subject, agreement, peers, yardstick};
use std::time::{Duration, Instant};

const BULK: usize = 16 << 10;
const CURVE: [usize; 7] = [16, 64, 256, 1024, 4096, BULK, 1 << 20];

/// The subjects and lengths that the report's tables and plots use.
#[rustfmt::skip]
const SHOWN: [(&str, &[usize]); 15] = [
    ("/default,peers/seal,tag", &[64, 1500, BULK]),
    ("/default,peers/encrypt,encrypt-many,ctr,stream", &[64, 4096, BULK]),
    ("/default,peers/open,decrypt,decrypt-many,chained", &[BULK]),
    ("/default/key", &[0]),
    ("aes-256-gcm,chacha20-poly1305/default,peers/key-and-seal", &[64]),
    ("camellia-128//cbc,cfb,cmac", &[BULK]),
    ("aes-128/default,rustcrypto/ctr-crate,cbc*,cfb*,xts*,ocb3-*", &[512, BULK]),
    // Each backend.
    ("/vaes,avx2/seal,encrypt", &[BULK]),
    ("aes-128-gcm,aes-128-gcm-siv,aes-128-ocb,chacha20-poly1305,colm127,deoxys-ii-128,morus-1280-128,sundae-*-96//seal", &[BULK]),
    ("aes-128,camellia-128,gift-128,skinny-128-128//encrypt", &[BULK]),
    // The plots.
    ("aes-128-gcm,camellia-128-gcm,chacha20-poly1305,colm127,deoxys-ii-256,morus-1280-128/default,peers/seal", &CURVE),
    ("aes-128-gcm-siv,*-128-ocb,xchacha20-poly1305/default,peers/seal", &CURVE),
    ("aes-128,camellia-128/default,peers/ctr", &CURVE),
    ("*-128-xts/default,peers/encrypt", &CURVE),
    ("chacha20-poly1305/default,peers/stream", &CURVE),
];
/// These run the code of `aes-128` and its siblings.
const NOT_SHOWN: &str = "*-enc,*-dec";

const TIME_PER_SUBJECT: Duration = Duration::from_millis(15);
/// A neighbour can be busy for seconds, so each length is timed in this many passes.
const PASSES: usize = 4;
/// Every target gets this share of its sampling time. Each miss then gets all of it, in further passes.
const FIRST_SHARE: f64 = 0.5;
const PASSES_OVER_MISSES: usize = 3;
/// No miss is measured again once the recording has taken this long.
const DEADLINE: Duration = Duration::from_secs(11 * 60);
const TRIAL_SHARE: f64 = 0.02;

/// A trial makes one pass with little sampling, and its sheets say so.
pub fn run(subjects: &[Subject], is_trial: bool) -> Result<(), String> {
    if !peers::absent().is_empty() {
        return Err("the report names the best peer, so a recording needs every peer".into());
    }
    let start = Instant::now();
    let rows = crate::every_row(subjects)?;
    agreement::check(subjects, &CURVE)?;
    let mut machine = machine::description();
    let (lengths, targets) = if is_trial {
        machine += ", IN A TRIAL RUN";
        (
            lengths(subjects, 1, 10.0 * TRIAL_SHARE, start)?,
            targets(&rows, TRIAL_SHARE, 0, start),
        )
    } else {
        (
            lengths(subjects, PASSES, 1.0, start)?,
            targets(&rows, FIRST_SHARE, PASSES_OVER_MISSES, start),
        )
    };
    sheet::save(
        "cycles.tsv",
        &machine,
        "subject\tbytes\tcycles for a call\twhose",
        lengths,
    )?;
    let columns = "subject\ttarget\tverdict\tfigure\tlimit\twhat the figure counts";
    sheet::save("targets.tsv", &machine, columns, targets)
}

fn progress(start: Instant, stage: &str) {
    eprintln!("[{} s] {stage}", start.elapsed().as_secs());
}

/// Each race has the implementations of one operation, at one length.
fn races(subjects: &[Subject]) -> Vec<(Vec<&Subject>, usize)> {
    let mut lengths: Vec<usize> = SHOWN.iter().flat_map(|line| line.1).copied().collect();
    lengths.sort();
    lengths.dedup();
    let mut races = Vec::new();
    for rivals in subjects.chunk_by(Subject::does_the_work_of) {
        for &length in &lengths {
            let is_shown = |subject: &&Subject| {
                let lists = |(pattern, lengths): &(&str, &[usize])| {
                    lengths.contains(&length) && subject.matches(pattern)
                };
                SHOWN.iter().any(lists) && !subject.matches(NOT_SHOWN)
            };
            races.push((rivals.iter().filter(is_shown).collect::<Vec<_>>(), length));
        }
    }
    races.retain(|(rivals, _)| !rivals.is_empty());
    races
}

/// The lines of `cycles.tsv`. The fastest pass counts.
fn lengths(
    subjects: &[Subject],
    passes: usize,
    share: f64,
    start: Instant,
) -> Result<Vec<String>, String> {
    let races = races(subjects);
    let mut fastest: Vec<_> = races
        .iter()
        .map(|(rivals, _)| vec![f64::INFINITY; rivals.len()])
        .collect();
    for pass in 1..=passes {
        progress(start, &format!("lengths, pass {pass} of {passes}"));
        for ((rivals, length), fastest) in races.iter().zip(&mut fastest) {
            // The yardstick for cycles takes part too.
            let time = TIME_PER_SUBJECT.mul_f64(share) * (rivals.len() as u32 + 1);
            let cycles = row::cycles(rivals.iter().map(|subject| subject.job(*length)), time)?;
            for (fastest, cycles) in fastest.iter_mut().zip(cycles) {
                *fastest = fastest.min(cycles);
            }
        }
    }

    let floor = yardstick::aes_floor().ok_or("the report needs AES instructions")?;
    let round = row::cycles([floor.job], Duration::from_millis(500))?[0] / floor.units;
    let mut lines = vec![format!(
        "aes-round/floor/one-block\t16\t{round:.3}\tyardstick"
    )];
    for ((rivals, length), fastest) in races.iter().zip(fastest) {
        for (subject, cycles) in rivals.iter().zip(fastest) {
            let whose = match subject.implementation {
                Implementation::Ours { default: true, .. } => "default".into(),
                Implementation::Ours { .. } => "backend".into(),
                Implementation::Peer(peer) => peer.release()?,
            };
            lines.push(format!("{subject}\t{length}\t{cycles:.1}\t{whose}"));
        }
    }
    Ok(lines)
}

/// The lines of `targets.tsv`. A row's lowest figure counts, and a skipped row gives its reason.
fn targets(rows: &[Row<'_>], share: f64, passes_over_misses: usize, start: Instant) -> Vec<String> {
    let once = |share| Sampling { share, attempts: 1 };
    let mut outcomes = Vec::new();
    for (step, row) in rows.iter().enumerate() {
        if step % 100 == 0 {
            progress(start, &format!("target {step} of {}", rows.len()));
        }
        outcomes.push(row.measure(once(share)));
    }
    for pass in 1..=passes_over_misses {
        progress(
            start,
            &format!("misses, pass {pass} of {passes_over_misses}"),
        );
        for (row, outcome) in rows.iter().zip(&mut outcomes) {
            if let Ok(figure) = outcome
                && figure.verdict() == Verdict::Missed
                && start.elapsed() < DEADLINE
                && let Ok(again) = row.measure(once(1.0))
                && again.value < figure.value
            {
                *figure = again;
            }
        }
    }
    progress(start, "done");

    let line = |(row, outcome): (&Row<'_>, row::Outcome)| {
        let name = row.name.replacen(' ', "\t", 1);
        match &outcome {
            Ok(
                figure @ Figure {
                    value, limit, unit, ..
                },
            ) => format!("{name}\t{}\t{value:.4}\t{limit}\t{unit}", figure.verdict()),
            Err(reason) => format!("{name}\t{}\t\t\t{reason}", Verdict::Skipped),
        }
    };
    rows.iter().zip(outcomes).map(line).collect()
}
