//! The library gives the right bytes and refuses the wrong ones, on each processor.

pub mod avx512;
pub mod examples;
pub mod fuzz;
pub mod mutants;
pub mod probe;
pub mod suite;
pub mod vpclmulqdq;
