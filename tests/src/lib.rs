//! What the test suite, the probes and the fuzzers share. `CONTRIBUTING.md` says how an algorithm joins.
//!
//! | layer, from the bottom | job |
//! | --- | --- |
//! | [`Input`], [`reference`](mod@reference) | Inputs as plain bytes, and a naive implementation of each algorithm |
//! | [`adapter`] | Views of the public types that erase them, so that each check compiles once |
//! | `catalog` | The one list of those types |
//! | `run` | Which backends and algorithms this run must cover, and what it did cover |
//! | `assertions`, `fuzz` | What must hold of an input, and the fuzzers' choice of inputs |
//! | [`probe`] | Calls for the tools that watch how compiled code runs |
//! | [`arena`], [`residue`] | The check of what a call leaves on the stack and in registers |
//!
//! Without the feature `std` it runs on a microcontroller that has an allocator.

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg_attr(not(feature = "std"), macro_use)]
extern crate alloc;

pub mod adapter;
pub mod arena;
#[cfg(feature = "assertions")]
pub mod assertions;
mod catalog;
#[cfg(feature = "assertions")]
pub mod fuzz;
mod input;
pub mod probe;
pub mod reference;
pub mod residue;
#[cfg(feature = "std")]
pub mod run;

pub use adapter::remains::{Remains, bytes_of};
pub use catalog::algorithm::{Algorithm, Family};
pub use catalog::{ALGORITHMS, BATCHED, COLM0, COUNTER_MODES, EVERY_BACKEND};
pub use input::{Input, Shape, noise};
