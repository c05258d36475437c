//! What all of bitlane's algorithms share. **Internal: any release may change it.**
//!
//! | module | job |
//! | --- | --- |
//! | `rustcrypto` | Both generations of RustCrypto's traits, forwarded to a type's *core* |
//! | [`seam`] | What a mode may ask of a cipher |
//! | `aes`, [`inversion`] | The AES round, and the inversion in its S-box, which other ciphers use too |
//! | [`example`], [`foreign`] | The examples in the public docs; the trait crates |
//! | [`partial`], [`secret`], `verdict` | A string's last bytes; wiping; comparing tags and failing an open |
//!
//! A public type is a newtype over a `Secret` core. The `impl_*` macros forward RustCrypto's traits to
//! it through functions that are not generic. Those compile in the algorithm's crate, where a
//! `[profile.dev.package]` override reaches them.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "aes")]
pub mod aes;
pub mod example;
pub mod foreign;
pub mod inversion;
pub mod partial;
mod rustcrypto;
pub mod seam;
pub mod secret;
#[cfg(feature = "verdict")]
pub mod verdict;

pub use bitlane_simd::{self as simd, Backend, guard, guard_blocks};
pub use foreign::*;
pub use rustcrypto::{init::BackendInit, *};
pub use zeroize;
