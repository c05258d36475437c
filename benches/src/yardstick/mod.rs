//! What subjects are measured against. The loops are assembly, so no compiler can change them.

use crate::{Job, operations::filler};
use std::hint::black_box;

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod arch;

pub use arch::{aes_chain, aes_floor, cycle};

/// A job that does a known amount of work.
pub struct Yardstick {
    /// The job.
    pub job: Job,
    /// How many cycles, or AES rounds on one block, a call makes.
    pub units: f64,
}

/// Reads and writes `length` bytes, with next to no work between.
pub fn memory_pass(length: usize) -> Job {
    let mut bytes = filler(length);
    Job::repeating(move || black_box(&mut bytes).iter_mut().for_each(|b| *b = !*b))
}
