//! AES by each way to get its rounds. One copy of each kernel serves every key size.
//!
//! A kernel's methods enter the features themselves, since a mode's closure may not have been inlined.

pub mod bitsliced;
pub mod instructions;
pub mod shuffles;
