//! The format's known answers, and every route under damage and under awkward I/O.

mod answers;
mod asynchronous;
mod fixtures;
mod flaky;
mod freed;
#[path = "../../../../tests/tests/suite/heap.rs"]
mod heap;
mod model;
mod reading;
mod refusal;
mod residue;
mod writing;
