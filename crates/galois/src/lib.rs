//! What GCM and GCM-SIV share. **Internal: any release may change it.**
//!
//! | module | job |
//! | --- | --- |
//! | [`hash`] | GHASH and POLYVAL, on every backend |
//! | `keystream` | Counter mode with AES instructions |
//! | `stitch` | Both at once, over whole batches |
//!
//! The two modes differ here only in their [`ByteOrder`]. That is a run-time value, so the kernels for
//! long strings are compiled once, in this crate.

#![no_std]
#![forbid(unsafe_code)]

pub mod hash;
#[cfg(feature = "aes")]
pub mod keystream;
mod order;
#[cfg(feature = "aes")]
pub mod stitch;
#[cfg(bitlane_twins)]
#[doc(hidden)]
pub mod twins;

pub use order::ByteOrder;

use bitlane_simd::{Backend, Selection, carryless::CarrylessIsa};

/// How far a pass of counter mode and the hash together has come.
#[derive(Default)]
pub struct Progress {
    /// The bytes that counter mode took.
    pub crypted: usize,
    /// The bytes that the hash took.
    pub hashed: usize,
}

/// The instruction set for the hash of a mode that is made from a keyed cipher.
///
/// It is the fastest for which `cipher_for` gives that cipher's `backend`. There may be none, since a
/// CPU can have AES instructions without carry-less ones of that width. Then it is the fastest of all.
pub fn isa_beside(backend: Backend, cipher_for: fn(CarrylessIsa) -> Backend) -> CarrylessIsa {
    let available = Backend::available().filter_map(CarrylessIsa::detect);
    let matching = available.filter(|&isa| cipher_for(isa) == backend).last();
    matching.unwrap_or_else(CarrylessIsa::detect_fastest)
}
