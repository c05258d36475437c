//! Timing on a noisy machine: short samples in alternation, of which only the fastest count.

use crate::Job;
use std::time::{Duration, Instant};

/// Long beside the clock's resolution, and short enough to fit between disturbances.
const SAMPLE: Duration = Duration::from_micros(30);
/// For calls so long that the time given allows fewer.
const FEWEST_TURNS: usize = 3;

/// What can take part in a race: a [`Job`], or a function that times another build's job.
pub trait Timed: 'static {
    /// The time that so many calls take.
    fn time(&mut self, calls: u64) -> Duration;
}

impl Timed for Job {
    fn time(&mut self, calls: u64) -> Duration {
        Job::time(self, calls)
    }
}

impl<F: FnMut(u64) -> Duration + 'static> Timed for F {
    fn time(&mut self, calls: u64) -> Duration {
        self(calls)
    }
}

/// Jobs that are timed in turns, so that all meet the same clock speeds and the same neighbours.
pub struct Race(Vec<Runner>);

struct Runner {
    job: Box<dyn Timed>,
    calls_per_sample: u64,
    fastest: Duration,
}

impl Race {
    /// Sizes the samples of each job.
    pub fn new(jobs: impl IntoIterator<Item = impl Timed>) -> Self {
        Self(jobs.into_iter().map(Runner::new).collect())
    }

    /// Samples for about `time`, and gives each job's seconds per call in its fastest sample,
    /// counting those of earlier runs.
    pub fn run(&mut self, time: Duration) -> Vec<f64> {
        let start = Instant::now();
        let mut turns = 0;
        while turns < FEWEST_TURNS || start.elapsed() < time {
            self.0.iter_mut().for_each(Runner::take_turn);
            turns += 1;
        }
        self.0.iter().map(Runner::seconds_per_call).collect()
    }
}

impl Runner {
    fn new(mut job: impl Timed) -> Self {
        let mut calls_per_sample = 1;
        while job.time(calls_per_sample).min(job.time(calls_per_sample)) < SAMPLE {
            calls_per_sample += calls_per_sample.div_ceil(2);
        }
        Self {
            job: Box::new(job),
            calls_per_sample,
            fastest: Duration::MAX,
        }
    }

    /// Two samples, since the first finds the caches as another job left them.
    fn take_turn(&mut self) {
        for _ in 0..2 {
            self.fastest = self.fastest.min(self.job.time(self.calls_per_sample));
        }
    }

    fn seconds_per_call(&self) -> f64 {
        self.fastest.as_secs_f64() / self.calls_per_sample as f64
    }
}
