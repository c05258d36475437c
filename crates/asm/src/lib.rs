//! Leaf routines in assembly, for cores whose vector instructions have no stable intrinsics.
//! **Internal: any release may change it.**
//!
//! A routine only advances a state over whole blocks. Its twin is the algorithm's portable code, which
//! also does all the rest. No branch or address in a routine depends on anything but a length. It puts
//! no secret on the stack, and clears the vector registers that it used.
//!
//! Only `bitlane-simd` depends on this crate, and only on targets that have routines.

#![no_std]

#[cfg(all(
    target_arch = "arm",
    target_endian = "little",
    any(target_os = "linux", target_os = "android"),
))]
pub mod arm32;
