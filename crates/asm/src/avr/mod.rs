//! AVR, with the enhanced core.
//!
//! Arguments come in pairs of registers from r25:r24 downwards. A routine keeps r2 to r17, r28 and r29,
//! and returns with zero in r1.

pub mod aes;
pub mod chacha20;
pub mod ghash;
pub mod gift;
pub mod poly1305;
