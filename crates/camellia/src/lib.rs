//! Constant-time Camellia, as a block cipher and in counter mode.

#![no_std]
#![forbid(unsafe_code)]
