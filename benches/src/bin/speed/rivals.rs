//! A subject's time over that of the fastest of some others.

use crate::row::{Figure, Kind, Outcome, Sampling};
use bitlane_benches::{Subject, peers};
use std::time::Duration;

pub struct Rivals<'a> {
    subjects: Vec<&'a Subject>,
    /// If these stand for every peer, the names of those that the run lacks.
    absent: Vec<&'static str>,
}

impl<'a> Rivals<'a> {
    /// The subjects that match `pattern`, if any do.
    pub fn find(subjects: &'a [Subject], pattern: &str) -> Option<Self> {
        let subjects: Vec<_> = subjects.iter().filter(|s| s.matches(pattern)).collect();
        let mut absent = Vec::new();
        if pattern.contains("/peers/") {
            absent.extend(peers::absent().iter().map(|peer| peer.name));
        }
        (!subjects.is_empty()).then_some(Self { subjects, absent })
    }

    /// Times `ours` and all of them in one race.
    pub fn race(
        &self,
        sampling: Sampling,
        time: Duration,
        ours: &Subject,
        length: usize,
        limit: f64,
    ) -> Outcome {
        let jobs = [ours]
            .into_iter()
            .chain(self.subjects.iter().copied())
            .map(|subject| subject.job(length));
        sampling.race(jobs, time, |cycles| {
            let (ours, rivals) = (cycles[0], self.subjects.iter().zip(&cycles[1..]));
            let (best, theirs) = rivals
                .min_by(|a, b| a.1.total_cmp(b.1))
                .expect("`find` found one");
            let mut unit = format!("times {best}; {ours:.0} against {theirs:.0} cycles");
            if !self.absent.is_empty() {
                unit += &format!("; ABSENT: {}", self.absent.join(", "));
            }
            Figure {
                value: ours / theirs,
                limit,
                kind: Kind::Ratio,
                unit,
            }
        })
    }
}
