//! What this run must cover, and what it did.

pub mod coverage;
pub mod expected;
