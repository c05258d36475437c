//! Faster ways to add whole chunks to V. Each gives the bytes of [`crate::mode::absorb`].

pub mod aes;
