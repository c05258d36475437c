//! The checks that every algorithm in the catalog passes on every backend.

mod bytes;
mod harness;
mod heap;
mod safety;
mod types;
