//! Constant-time GCM over AES and Camellia, from servers to microcontrollers.

#![no_std]
#![forbid(unsafe_code)]
