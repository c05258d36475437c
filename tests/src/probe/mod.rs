//! Calls for the tools that watch how compiled code runs.

pub mod colm_streams;
#[cfg(feature = "std")]
pub mod count;
pub mod exercise;
pub mod leaks;
#[cfg(feature = "std")]
pub mod trace;
