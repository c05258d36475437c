//! The targets that hold for every algorithm in the table.

use crate::{
    allocations,
    row::{Figure, Kind, Outcome, Row, Sampling},
};
use bitlane::Backend;
use bitlane_benches::{Subject, yardstick::memory_pass};
use std::time::Duration;

const KEY_SET_UP_CYCLES: f64 = 1500.0;
const KEY_STRUCT_BYTES: f64 = 1152.0;
/// For the algorithms whose names contain one of these words, which keep tables.
const KEY_WITH_TABLES_BYTES: (f64, &[&str]) = (3072.0, &["camellia", "gift", "skinny"]);
/// What GCM's hash key or OCB's offsets may add to the cipher's key.
const MODE_KEY_BYTES: f64 = 512.0;
/// The algorithms whose names contain one of these have two keys, and so twice the time and room.
const TWO_KEYS: [&str; 2] = ["lightmac", "xts"];
/// How many times as long as its narrower sibling a wider backend may take.
const WIDE_SLOWDOWN: f64 = 1.15;

/// Each backend, its wider sibling, and what that needs.
const SIBLINGS: [(Backend, Backend, &str); 5] = [
    (Backend::AesNi, Backend::AesNiAvx2, "AVX2"),
    (Backend::AesNi, Backend::Vaes, "VAES"),
    (Backend::Ssse3, Backend::Avx2, "AVX2"),
    (Backend::Vaes, Backend::Avx512, "AVX-512"),
    (Backend::Avx2, Backend::Avx512, "AVX-512"),
];
const MIB: usize = 1 << 20;
const LENGTHS: [usize; 14] = [
    16, 32, 48, 64, 112, 128, 256, 512, 1024, 1500, 2033, 4096, 16384, MIB,
];

pub fn rows(subjects: &[Subject]) -> Vec<Row<'_>> {
    // A gateway is a whole application, which allocates and waits for memory. `key-and-seal` is two calls.
    let is_one_call = |s: &&Subject| s.backend().is_some() && !s.matches("//gateway*,key-and-seal");
    let ours: Vec<&Subject> = subjects.iter().filter(is_one_call).collect();
    let mut rows = Vec::new();
    for family in ours.chunk_by(|a, b| a.algorithm == b.algorithm) {
        for &subject in family.iter().filter(|s| s.is_default()) {
            if !subject.has_length() {
                rows.push(Row::new(format!("{subject} set-up"), |sampling| {
                    key_set_up(sampling, subject)
                }));
                rows.push(Row::new(format!("{subject} size"), |_| key_size(subject)));
            } else if subject.operation != "chained" {
                rows.push(Row::new(format!("{subject} linear"), |sampling| {
                    linear(sampling, subject)
                }));
            }
        }
        rows.extend(sibling_rows(family));
        let family = family.to_vec();
        rows.push(Row::new(
            format!("{} allocations", family[0].algorithm),
            move |_| no_allocation(&family),
        ));
    }
    rows
}

fn count(value: f64, limit: f64, unit: &str) -> Figure {
    Figure {
        value,
        limit,
        kind: Kind::Count,
        unit: unit.into(),
    }
}

fn keys(subject: &Subject) -> f64 {
    if TWO_KEYS.iter().any(|word| subject.algorithm.contains(word)) {
        2.0
    } else {
        1.0
    }
}

fn key_set_up(sampling: Sampling, subject: &Subject) -> Outcome {
    sampling.race([subject.job(0)], Duration::from_millis(300), |cycles| {
        count(
            cycles[0],
            keys(subject) * KEY_SET_UP_CYCLES,
            "cycles, with the wiping on drop",
        )
    })
}

fn key_size(subject: &Subject) -> Outcome {
    let (larger, words) = KEY_WITH_TABLES_BYTES;
    let has_tables = words.iter().any(|word| subject.algorithm.contains(word));
    let mut limit = if has_tables { larger } else { KEY_STRUCT_BYTES };
    if subject.algorithm.ends_with("gcm") || subject.algorithm.ends_with("ocb") {
        limit += MODE_KEY_BYTES;
    }
    Ok(count(
        subject.key_struct_bytes as f64,
        keys(subject) * limit,
        "bytes",
    ))
}

fn no_allocation(family: &[&Subject]) -> Outcome {
    let mut total = 0;
    for subject in family {
        for length in [0]
            .into_iter()
            .chain(LENGTHS)
            .filter(|&length| subject.takes(length))
        {
            total += allocations::in_one_call(subject.job(length));
        }
    }
    Ok(count(
        total as f64,
        0.0,
        "allocations, over all backends and operations",
    ))
}

/// Per byte, 10 MiB may cost what 1 MiB does, plus what a bare pass over the memory loses.
fn linear(sampling: Sampling, subject: &Subject) -> Outcome {
    // Equal samples, since a shorter one escapes disturbance more often.
    let (short, long) = (MIB, 10 * MIB);
    let jobs = [
        subject.job(short).repeated(10),
        subject.job(long),
        memory_pass(short).repeated(10),
        memory_pass(long),
    ];
    sampling.race(
        jobs,
        Duration::from_millis(1000),
        |cycles| {
let [at_short, at_long, pass_short, pass_long] = [0, 1, 2, 3].map(|job| cycles[job] / long as f64);
            let memory = (pass_long - pass_short).max(0.0);
            Figure {
                value: at_long / (at_short + memory),
                limit: 1.0,
                kind: Kind::Parity,
                unit: format!(
                    "10 MiB over 1 MiB + memory; {at_long:.3} against {at_short:.3} + {memory:.3} cycles per byte"
                ),
            }
        },
    )
}

fn sibling_rows<'a>(family: &[&'a Subject]) -> Vec<Row<'a>> {
    let on = |backend| {
        family
            .iter()
            .copied()
            .filter(move |s| s.backend() == Some(backend) && s.has_length())
    };
    let mut rows = Vec::new();
    for (narrow, wide, needs) in SIBLINGS {
        if on(narrow).next().is_some() && !Backend::available().any(|backend| backend == wide) {
            let name = format!("{} siblings {narrow}, {wide}", family[0].algorithm);
            rows.push(Row::new(name, move |_| Err(format!("no {needs}"))));
        }
        for (narrow, wide) in on(narrow).zip(on(wide)) {
            rows.push(Row::new(format!("{wide} siblings"), |sampling| {
                wide_keeps_up(sampling, narrow, wide)
            }));
        }
    }
    rows
}

fn wide_keeps_up(sampling: Sampling, narrow: &Subject, wide: &Subject) -> Outcome {
    let at = |length| {
        let jobs = [narrow.job(length), wide.job(length)];
        sampling.race(jobs, Duration::from_millis(40), |cycles| Figure {
            value: cycles[1] / cycles[0],
            limit: WIDE_SLOWDOWN,
            kind: Kind::Ratio,
            unit: format!(
                "times {}, at its worst length, {length} B",
                narrow.implementation
            ),
        })
    };
    let lengths = LENGTHS.into_iter().filter(|&length| wide.takes(length));
    let figures = lengths.map(at).collect::<Result<Vec<_>, _>>()?;
    let worst = figures
        .into_iter()
        .max_by(|a, b| a.value.total_cmp(&b.value));
    worst.ok_or("no length is a whole number of blocks".into())
}
