//! MSP430.
//!
//! Arguments come in r12 to r15. A routine keeps r4 to r10.

pub mod aes;
pub mod chacha20;
pub mod ghash;
pub mod gift;
pub mod poly1305;
