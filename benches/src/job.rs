//! A call that is ready to be repeated, and its stopwatch.

use std::{
    hint::black_box,
    sync::LazyLock,
    time::{Duration, Instant},
};

/// Inputs that calls use up are restored about this many bytes at a time, to stay in the L1 cache.
const POOL_BYTES: usize = 16 << 10;

/// What an empty stretch measures, which is taken off every stretch.
static CLOCK_COST: LazyLock<Duration> = LazyLock::new(|| {
    let stretches = (0..1000).map(|_| Instant::now().elapsed());
    stretches.min().unwrap_or_default()
});

/// A call with its key and buffers in place.
pub struct Job {
    calls: Box<dyn Calls>,
    repeats: u64,
}

impl Job {
    /// A call that needs nothing done between repeats, and has no [result](Self::result).
    pub(crate) fn repeating(mut call: impl FnMut() + 'static) -> Self {
        Self::with_state((), move |()| call(), |()| None)
    }

    /// A call on what the last one left in `buffer`, which is its result.
    pub(crate) fn in_place(buffer: Vec<u8>, call: impl FnMut(&mut Vec<u8>) + 'static) -> Self {
        Self::with_state(buffer, call, |buffer| Some(buffer.clone()))
    }

    /// A call on what the last one left in `state`, from which `result` is read.
    pub(crate) fn with_state<S: 'static>(
        state: S,
        call: impl FnMut(&mut S) + 'static,
        result: fn(&S) -> Option<Vec<u8>>,
    ) -> Self {
        Self {
            calls: Box::new(Repeating {
                state,
                call,
                result,
            }),
            repeats: 1,
        }
    }

    /// A call that uses up a copy of `input`. The copies are made while the clock is stopped.
    pub(crate) fn consuming(input: Vec<u8>, call: impl FnMut(&mut Vec<u8>) + 'static) -> Self {
        let footprint = input.len() + 64;
        let pool = vec![input.clone(); (POOL_BYTES / footprint).max(1)];
        Self {
            calls: Box::new(Consuming { input, pool, call }),
            repeats: 1,
        }
    }

    /// Makes [`time`](Self::time) count so many calls as one.
    pub fn repeated(self, repeats: u64) -> Self {
        Self { repeats, ..self }
    }

    /// The time that so many calls take.
    pub fn time(&mut self, calls: u64) -> Duration {
        let mut calls = calls * self.repeats;
        let mut total = Duration::ZERO;
        while calls > 0 {
            let stretch = self.calls.prepare(calls);
            let start = Instant::now();
            self.calls.run(stretch);
            total += start.elapsed().saturating_sub(*CLOCK_COST);
            calls -= stretch;
        }
        total
    }

    /// Makes one call, with `mark` directly before and after it.
    pub fn once_between(&mut self, mut mark: impl FnMut()) {
        self.calls.prepare(1);
        mark();
        self.calls.run(1);
        mark();
    }

    /// Makes one call, and returns the bytes that it computed, if the job keeps them.
    pub fn result(&mut self) -> Option<Vec<u8>> {
        self.once_between(|| ());
        self.calls.result()
    }
}

trait Calls {
    /// Gets ready for at most `wanted` calls, and says for how many.
    fn prepare(&mut self, wanted: u64) -> u64;
    fn run(&mut self, calls: u64);
    fn result(&self) -> Option<Vec<u8>>;
}

struct Repeating<S, F> {
    state: S,
    call: F,
    result: fn(&S) -> Option<Vec<u8>>,
}

impl<S, F: FnMut(&mut S)> Calls for Repeating<S, F> {
    fn prepare(&mut self, wanted: u64) -> u64 {
        wanted
    }

    fn run(&mut self, calls: u64) {
        for _ in 0..calls {
            (self.call)(&mut self.state);
        }
    }

    fn result(&self) -> Option<Vec<u8>> {
        (self.result)(&self.state)
    }
}

struct Consuming<F> {
    input: Vec<u8>,
    pool: Vec<Vec<u8>>,
    call: F,
}

impl<F: FnMut(&mut Vec<u8>)> Calls for Consuming<F> {
    fn prepare(&mut self, wanted: u64) -> u64 {
        let calls = wanted.min(self.pool.len() as u64);
        for copy in &mut self.pool[..calls as usize] {
            copy.clone_from(&self.input);
        }
        calls
    }

    fn run(&mut self, calls: u64) {
        for copy in &mut self.pool[..calls as usize] {
            (self.call)(black_box(copy));
        }
    }

    /// The input counts too, since every AEAD opens its own wire to the same message.
    fn result(&self) -> Option<Vec<u8>> {
        Some([&self.input[..], &self.pool[0]].concat())
    }
}
