//! Constant-time ChaCha20-Poly1305 (RFC 8439), from servers to microcontrollers.

#![no_std]
#![forbid(unsafe_code)]
