//! The backends of AES. One copy of each kernel serves every key size.

pub mod bitsliced;
pub mod counter;
pub mod instructions;
pub mod integers;
pub mod shuffles;
pub mod xex;
