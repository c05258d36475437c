//! The ciphers that LightMAC runs on, and how each gets its key.

#[cfg(feature = "aes")]
pub mod aes;
pub mod any_cipher;
#[cfg(feature = "gift")]
pub mod gift;
#[cfg(any(feature = "aes", feature = "gift"))]
mod own_cipher;
pub mod sealed;
