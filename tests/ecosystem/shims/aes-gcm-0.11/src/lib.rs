//! bitlane in the place of `aes-gcm` 0.11.

#![no_std]

pub use bitlane_gcm::*;
