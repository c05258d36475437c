//! Constant-time SKINNY, the family of tweakable block ciphers.

#![no_std]
#![forbid(unsafe_code)]
