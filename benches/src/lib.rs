//! What the benchmarks share: the table of subjects, and the way they are timed.

mod job;
mod operations;
mod race;
#[cfg(feature = "ring")]
mod ring_peer;
mod subject;
mod table;
pub mod yardstick;

pub use job::Job;
pub use race::Race;
pub use subject::{Implementation, Subject, parse_length};
pub use table::subjects;
