//! The reference for chacha20poly1305.
