//! The yardsticks of x86_64.

use super::{Job, Yardstick};

const LAPS: u32 = 1024;

/// A loop whose `$body` makes `$units` units, followed by `$exit`.
macro_rules! laps {
    ($units:literal, [$($body:literal),+] $(, $exit:literal)?) => {
        Yardstick {
            units: f64::from(LAPS * $units),
            // SAFETY: each loop writes only registers that a C call may change, and no memory. Those
            // with AES instructions are reached only when these have been detected.
            job: Job::repeating(|| unsafe {
                std::arch::asm!(
                    ".p2align 6", "2:", $($body,)+ "dec ecx", "jnz 2b", $($exit,)?
                    inout("ecx") LAPS => _, clobber_abi("sysv64"), options(nomem, nostack),
                );
            }),
        }
    };
}

/// Core cycles, as dependent adds. They add a register, since some cores fold chains of constants.
pub fn cycle() -> Option<Yardstick> {
    Some(laps!(16, [".rept 16", "add rax, rcx", ".endr"]))
}

/// Independent AES rounds, with the widest instruction.
#[rustfmt::skip]
pub fn aes_floor() -> Option<Yardstick> {
    if is_x86_feature_detected!("vaes") && is_x86_feature_detected!("avx512f") {
        Some(laps!(48, [".irp i, 0,1,2,3,4,5,6,7,8,9,10,11", r"vaesenc zmm\i, zmm\i, zmm15", ".endr"], "vzeroupper"))
    } else if is_x86_feature_detected!("vaes") && is_x86_feature_detected!("avx2") {
        Some(laps!(24, [".irp i, 0,1,2,3,4,5,6,7,8,9,10,11", r"vaesenc ymm\i, ymm\i, ymm15", ".endr"], "vzeroupper"))
    } else if is_x86_feature_detected!("aes") {
        Some(laps!(12, [".irp i, 0,1,2,3,4,5,6,7,8,9,10,11", r"aesenc xmm\i, xmm15", ".endr"]))
    } else {
        None
    }
}

/// AES rounds, each waiting for the one before.
pub fn aes_chain() -> Option<Yardstick> {
    is_x86_feature_detected!("aes").then(|| laps!(4, [".rept 4", "aesenc xmm0, xmm1", ".endr"]))
}
