//! What the benchmarks share: the table of subjects, and the way they are timed.

pub mod agreement;
mod job;
mod operations;
pub mod peers;
mod race;
mod subject;
mod table;
pub mod verdicts;
pub mod yardstick;

pub use job::Job;
pub use race::{Race, Timed};
pub use subject::{Implementation, Subject, parse_length};
pub use table::subjects;
