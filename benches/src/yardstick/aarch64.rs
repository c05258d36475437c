//! The yardsticks of aarch64.

use super::{Job, Yardstick};
use std::arch::is_aarch64_feature_detected;

const LAPS: u32 = 1024;

/// A loop whose `$body` makes `$units` units.
macro_rules! laps {
    ($units:literal, [$($body:literal),+]) => {
        Yardstick {
            units: f64::from(LAPS * $units),
            // SAFETY: each loop writes only registers that it declares, and no memory. Those with
            // AES instructions are reached only when these have been detected.
            job: Job::repeating(|| unsafe {
                std::arch::asm!(
                    ".arch_extension aes", ".p2align 6", "2:", $($body,)+ "subs w9, w9, #1", "b.ne 2b",
                    inout("w9") LAPS => _, clobber_abi("C"), options(nomem, nostack),
                );
            }),
        }
    };
}

/// Core cycles, as dependent adds. They add a register, since some cores fold chains of constants.
pub fn cycle() -> Option<Yardstick> {
    Some(laps!(16, [".rept 16", "add x0, x0, x9", ".endr"]))
}

/// Independent AES rounds.
#[rustfmt::skip]
pub fn aes_floor() -> Option<Yardstick> {
    is_aarch64_feature_detected!("aes").then(|| laps!(16, [
        ".irp r, v16,v17,v18,v19,v20,v21,v22,v23,v24,v25,v26,v27,v28,v29,v30,v31",
        r"aese \r\().16b, v0.16b", r"aesmc \r\().16b, \r\().16b",
        ".endr"
    ]))
}

/// AES rounds, each waiting for the one before.
#[rustfmt::skip]
pub fn aes_chain() -> Option<Yardstick> {
    is_aarch64_feature_detected!("aes")
        .then(|| laps!(4, [".rept 4", "aese v1.16b, v0.16b", "aesmc v1.16b, v1.16b", ".endr"]))
}
