//! A figure beside its target, and the report of them all.

use bitlane_benches::{
    Job, Race,
    yardstick::{self, Yardstick},
};
use std::{fmt, time::Duration};

/// How well ratios repeat.
const NOISE: f64 = 0.02;

/// A target. Nothing is measured unless the row is reported.
pub struct Row<'a> {
    pub name: String,
    measure: Box<dyn Fn(Sampling) -> Outcome + 'a>,
}

/// A figure, or the reason why the row is skipped.
pub type Outcome = Result<Figure, String>;

pub struct Figure {
    pub value: f64,
    pub limit: f64,
    pub kind: Kind,
    /// What the value counts, and any other figures of interest.
    pub unit: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Count,
    Ratio,
    /// A ratio that is exactly its limit when all is well, so that noise alone can exceed it.
    Parity,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Met,
    Tied,
    Missed,
    Skipped,
}

impl<'a> Row<'a> {
    pub fn new(name: String, measure: impl Fn(Sampling) -> Outcome + 'a) -> Self {
        let measure = Box::new(measure);
        Self { name, measure }
    }

    pub fn measure(&self, sampling: Sampling) -> Outcome {
        (self.measure)(sampling)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["met", "tied", "MISSED", "skipped"][*self as usize])
    }
}

impl Figure {
    pub fn verdict(&self) -> Verdict {
        if self.value <= self.limit {
            Verdict::Met
        } else if self.kind == Kind::Parity && self.value <= self.limit * (1.0 + NOISE) {
            Verdict::Tied
        } else {
            Verdict::Missed
        }
    }
}

/// The yardstick for cycles, or why there is none.
pub fn cycle() -> Result<Yardstick, String> {
    yardstick::cycle().ok_or("cycles are counted only on x86_64 and aarch64".into())
}

/// The cycles of a call of each job, from one race of about `time`.
pub fn cycles(jobs: impl IntoIterator<Item = Job>, time: Duration) -> Result<Vec<f64>, String> {
    let Yardstick { job, units } = cycle()?;
    let seconds = Race::new([job].into_iter().chain(jobs)).run(time);
    Ok(in_cycles(&seconds, units))
}

/// The first of `seconds` is the time of so many `cycles`, and the others are converted.
fn in_cycles(seconds: &[f64], cycles: f64) -> Vec<f64> {
    let calls = seconds[1..].iter();
    calls.map(|call| call / seconds[0] * cycles).collect()
}

/// How long a row is sampled.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// Of the time that the row asks for.
    pub share: f64,
    /// How often in all a miss gets that time.
    pub attempts: usize,
}

impl Sampling {
    /// A busy neighbour can slow a machine for seconds, so this stays with a miss.
    pub const THOROUGH: Self = Self {
        share: 1.0,
        attempts: 4,
    };

    /// Races `jobs` for its share of `time`, and again after a miss. `figure` is given their cycles per call.
    pub fn race(
        self,
        jobs: impl IntoIterator<Item = Job>,
        time: Duration,
        figure: impl Fn(&[f64]) -> Figure,
    ) -> Outcome {
        let Yardstick { job, units } = cycle()?;
        let mut race = Race::new([job].into_iter().chain(jobs));
        let mut attempt = || figure(&in_cycles(&race.run(time.mul_f64(self.share)), units));
        let mut figure = attempt();
        for _ in 1..self.attempts {
            if figure.verdict() == Verdict::Missed {
                figure = attempt();
            }
        }
        Ok(figure)
    }
}

/// Measures and prints the rows. A miss is an error.
pub fn report(rows: &[Row<'_>]) -> Result<(), String> {
    let widths = rows.iter().map(|row| row.name.len());
    let width = widths.max().ok_or("no target has such a name")?;
    println!("{:width$}  verdict  figure   limit", "target");
    let verdicts: Vec<Verdict> = rows.iter().map(|row| print(row, width)).collect();
    let [met, tied, missed, skipped] = [
        Verdict::Met,
        Verdict::Tied,
        Verdict::Missed,
        Verdict::Skipped,
    ]
    .map(|verdict| verdicts.iter().filter(|&&v| v == verdict).count());
    let noise = NOISE * 100.0;
    println!("\n{met} met, {tied} tied within {noise}%, {missed} missed, {skipped} skipped");
    match missed {
        0 => Ok(()),
        _ => Err("a target was missed; on a shared machine, repeat before believing it".into()),
    }
}

fn print(row: &Row<'_>, width: usize) -> Verdict {
    let name = &row.name;
    let figure = match row.measure(Sampling::THOROUGH) {
        Ok(figure) => figure,
        Err(reason) => {
            println!("{name:width$}  skipped: {reason}");
            return Verdict::Skipped;
        }
    };
    let verdict = figure.verdict();
    let Figure {
        value,
        limit,
        kind,
        unit,
    } = figure;
    let digits = if kind == Kind::Count { 0 } else { 3 };
    println!("{name:width$}  {verdict:7} {value:7.digits$} {limit:7.digits$}  {unit}");
    verdict
}
