//! bitlane in the place of `chacha20poly1305` 0.11.

#![no_std]

pub use bitlane_chacha20poly1305::*;
