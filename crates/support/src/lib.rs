//! What all of bitlane's algorithms share: the RustCrypto trait glue, tag comparison and the
//! failure rule. **Internal: any release may change it.**
//!
//! A public type is a newtype over a `Secret` *core*, which implements the small traits here. The `impl_*`
//! macros forward RustCrypto's traits to it, through functions that are not generic. Those compile
//! in the algorithm's crate, where a `[profile.dev.package]` override reaches them.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "aead")]
pub mod attached;
#[cfg(feature = "aead")]
pub mod authenticated;
#[cfg(feature = "aead")]
pub mod batch;
pub mod block;
pub mod init;
pub mod inversion;
pub mod older;
pub mod partial;
pub mod secret;
pub mod tweakable;
#[cfg(feature = "verdict")]
pub mod verdict;

#[cfg(feature = "aead")]
pub use aead;
#[cfg(feature = "aead-05")]
pub use aead_05;
pub use bitlane_simd::{self as simd, Backend};
pub use cipher;
#[cfg(feature = "cipher-04")]
pub use cipher_04;
pub use init::BackendInit;
pub use zeroize;
