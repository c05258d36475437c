//! Faster ways to add whole chunks to V. Each leaves what it does not take to [`crate::mode::absorb`].

#[cfg(feature = "aes")]
pub mod aes;
#[cfg(feature = "gift")]
pub mod gift;
