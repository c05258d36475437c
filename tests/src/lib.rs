//! What the test suite and the probes share: the list of algorithms, adapters that erase their
//! types, and naive references. `docs/testing.md` says how an algorithm joins.

pub mod adapter;
mod algorithm;
pub mod batch;
mod catalog;
mod colm_streams;
pub mod counter_mode;
pub mod exercise;
pub mod expected;
mod input;
pub mod reference;
pub mod trace;

pub use algorithm::{Algorithm, Family, Remains, bytes_of};
pub use catalog::{ALGORITHMS, BATCHED, COUNTER_MODES, EVERY_BACKEND};
pub use input::{Input, Shape, noise};
