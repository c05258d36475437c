//! Leaf routines in assembly, for cores without stable intrinsics, and for microcontrollers where
//! LLVM's code is the limit. **Internal: any release may change it.**
//!
//! A routine only advances a state over whole blocks. Its twin is the algorithm's portable code, which
//! also does all the rest. No branch or address in a routine depends on a secret, with one exception:
//! an AVR, which has no cache, reads AES's S-box from flash.
//!
//! Other crates reach the routines through `bitlane-simd`.

#![no_std]
#![cfg_attr(any(avr, msp430), feature(asm_experimental_arch))]

#[cfg(all(
    target_arch = "arm",
    target_endian = "little",
    any(target_os = "linux", target_os = "android"),
))]
pub mod arm32;
#[cfg(avr)]
mod avr;
pub mod leaves;
#[cfg(msp430)]
mod msp430;
#[cfg(thumb2)]
mod thumb;
