//! What the test suite, the probes and the fuzzers share: the list of algorithms, adapters that erase
//! their types, and naive references. `CONTRIBUTING.md` says how an algorithm joins.
//!
//! Without the feature `std` it runs on a microcontroller that has an allocator.

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg_attr(not(feature = "std"), macro_use)]
extern crate alloc;

pub mod adapter;
mod algorithm;
#[cfg(feature = "assertions")]
pub mod assertions;
pub mod batch;
mod catalog;
pub mod colm_streams;
#[cfg(feature = "std")]
pub mod count;
pub mod counter_mode;
#[cfg(feature = "std")]
pub mod coverage;
pub mod exercise;
#[cfg(feature = "std")]
pub mod expected;
#[cfg(feature = "assertions")]
pub mod fuzz;
mod input;
pub mod leaks;
pub mod reference;
mod remains;
#[cfg(feature = "std")]
pub mod trace;

pub use algorithm::{Algorithm, Family};
pub use catalog::{ALGORITHMS, BATCHED, COLM0, COUNTER_MODES, EVERY_BACKEND};
pub use input::{Input, Shape, noise};
pub use remains::{Remains, bytes_of};
