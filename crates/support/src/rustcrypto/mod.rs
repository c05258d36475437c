//! RustCrypto's traits, each forwarded to a small trait that a core implements.

#[cfg(feature = "aead")]
pub mod attached;
#[cfg(feature = "aead")]
pub mod authenticated;
#[cfg(feature = "aead")]
pub mod batch;
pub mod block;
pub mod compat;
#[cfg(feature = "aead")]
pub mod dynamic;
pub mod init;
pub mod stream;
pub mod tweakable;
