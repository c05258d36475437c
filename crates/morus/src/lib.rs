//! Constant-time MORUS (v2), which has a published weakness.

#![no_std]
#![forbid(unsafe_code)]
