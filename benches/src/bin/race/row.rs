//! One subject at one length, in this tree and in the released commit.

use bitlane_benches::{Race, Subject, yardstick};
use released::Subject as Released;
use std::{collections::BTreeMap, sync::LazyLock, time::Duration};

/// Rows that share an allowance. An allowance is a time over that of the released commit.
#[derive(PartialEq)]
pub struct Class {
    pub name: &'static str,
    /// The allowance for each row.
    pub each: f64,
    /// The allowance for their geometric mean.
    pub mean: f64,
    /// A row may take so many cycles more, whatever its ratio.
    pub cycles: f64,
}

/// The released commit does not wipe the stack, and these allow for that.
#[rustfmt::skip]
pub const CLASSES: [&Class; 3] = [
    &Class { name: "16 KiB", each: 1.08, mean: 1.04, cycles: 0.0 },
    &Class { name: "64 B", each: 1.18, mean: 1.10, cycles: 0.0 },
    &Class { name: "key set-up", each: 1.25, mean: f64::INFINITY, cycles: 60.0 },
];

static SECONDS_PER_CYCLE: LazyLock<f64> = LazyLock::new(|| {
    // Without a yardstick only the ratio counts.
    yardstick::cycle().map_or(0.0, |cycle| {
        Race::new([cycle.job]).run(Duration::from_millis(50))[0] / cycle.units
    })
});

/// Subjects that pay for a fix since the release. They are shown, but not judged.
const EXCUSED: &[&str] = &[
    // No plaintext may be in a buffer while it grows to take the intermediate tags.
    "colm120,colm127//seal,seal-05",
    // Poly1305 may not give secrets to 64-bit multiplies there.
    #[cfg(target_arch = "aarch64")]
    "chacha20-poly1305//seal,open,ad",
];

pub struct Row<'a> {
    pub subject: &'a Subject,
    released: &'a Released,
    pub length: usize,
    pub class: &'static Class,
    /// The fastest call so far, in the released commit and in this tree.
    pub seconds: [f64; 2],
}

impl Row<'_> {
    /// Races the two sides for about `time` more, on new keys and buffers.
    pub fn sample(&mut self, time: Duration) {
        let mut released = self.released.job(self.length);
        let mut current = self.subject.job(self.length);
        let sides: [Box<dyn FnMut(u64) -> Duration>; 2] = [
            Box::new(move |calls| released.time(calls)),
            Box::new(move |calls| current.time(calls)),
        ];
        for (fastest, seconds) in self.seconds.iter_mut().zip(Race::new(sides).run(time)) {
            *fastest = fastest.min(seconds);
        }
    }

    pub fn ratio(&self) -> f64 {
        self.seconds[1] / self.seconds[0]
    }

    pub fn is_excused(&self) -> bool {
        EXCUSED.iter().any(|pattern| self.subject.matches(pattern))
    }

    pub fn is_missed(&self) -> bool {
        let added = (self.seconds[1] - self.seconds[0]) / *SECONDS_PER_CYCLE;
        self.ratio() > self.class.each && added > self.class.cycles && !self.is_excused()
    }
}

/// The rows of our subjects that match `pattern`. It is an error if this tree has lost one.
pub fn pair<'a>(
    current: &'a [Subject],
    released: &'a [Released],
    pattern: &str,
) -> Result<Vec<Row<'a>>, String> {
    let mut current: BTreeMap<_, _> = current
        .iter()
        .filter(|subject| subject.backend().is_some())
        .map(|subject| (subject.to_string(), subject))
        .collect();
    let mut rows = Vec::new();
    for released in released {
        if released.backend().is_none() || !released.matches(pattern) {
            continue;
        }
        let subject = current.remove(&released.to_string());
        let subject = subject.ok_or(format!("this tree lacks {released}"))?;
        rows.extend(lengths(subject).into_iter().map(|(length, class)| Row {
            subject,
            released,
            length,
            class,
            seconds: [f64::INFINITY; 2],
        }));
    }
    for subject in current.values().filter(|subject| subject.matches(pattern)) {
        println!("{subject} is new, and is skipped");
    }
    match rows[..] {
        [] => Err(format!("nothing to race for `{pattern}`")),
        _ => Ok(rows),
    }
}

fn lengths(subject: &Subject) -> Vec<(usize, &'static Class)> {
    let [long, short, key] = CLASSES;
    if !subject.has_length() {
        vec![(0, key)]
    } else if subject.matches("//gateway*") {
        // Nearly a full call of frames, each of them short.
        vec![(64 << 10, short)]
    } else if subject.matches("//*-16") {
        vec![(16 * 64, short), (16 << 10, long)]
    } else {
        // XTS takes only whole sectors.
        let shortest = (64..).find(|&length| subject.takes(length));
        vec![(shortest.unwrap(), short), (16 << 10, long)]
    }
}
