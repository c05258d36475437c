//! bitlane in the place of `camellia` 0.1.

#![no_std]

pub use bitlane_camellia::{Camellia128, Camellia192, Camellia256, cipher_04 as cipher};
