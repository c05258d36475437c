//! Cortex-M with all of Thumb-2: the M3 and up, but not the M23.
//!
//! Arguments come in r0 to r3. A routine keeps r4 to r11.

pub mod aes;
pub mod chacha20;
pub mod ghash;
pub mod gift;
pub mod poly1305;
