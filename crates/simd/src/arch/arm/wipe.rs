//! The guard's instructions.

use super::detection::has_features;
use core::arch::asm;
use core::mem::MaybeUninit;

/// There is nothing to detect.
#[inline(always)]
pub fn prepare() {}

/// The bottom of the calling function's frame.
#[inline(always)]
pub fn stack_pointer() -> usize {
    let local = MaybeUninit::<u8>::uninit();
    let pointer;
    // Naming a local keeps LLVM from giving the frame back before this point.
    // SAFETY: it only copies a register.
    unsafe {
        asm!("mov {0}, sp", inout(reg) local.as_ptr().expose_provenance() => pointer, options(preserves_flags))
    };
    pointer
}

/// Overwrites the stack below the calling function's frame, at least as far as `bottom`.
#[inline(always)]
pub fn stack_down_to(bottom: usize) {
    // SAFETY: without `nostack`, the stack below the pointer is ours. It is touched from the top down,
    // so no guard page is skipped, and the pointer is restored.
    unsafe {
        asm!(
            "mov {top}, sp",
            "movi v0.2d, #0",
            "2:",
            "stp q0, q0, [sp, #-64]!",
            "stp q0, q0, [sp, #32]",
            "cmp sp, {bottom}",
            "b.hi 2b",
            "mov sp, {top}",
            top = out(reg) _, bottom = in(reg) bottom, out("v0") _,
        );
    }
}

/// Overwrites the registers that a callee may change. One that uses v8 to v15 restores their lower
/// halves, by loads that clear the upper ones.
#[inline(always)]
pub fn registers() {
    // `clobber_abi` would name v8 to v15 too, and the caller would then have to save them.
    macro_rules! zero {
        ($instruction:literal $suffix:literal: $($register:tt)+) => {
            // SAFETY: it changes only the registers that it names.
            unsafe {
                asm!(
                    $(concat!($instruction, " ", $register, $suffix, ", #0"),)+
                    $(out($register) _,)+
                    options(nostack, preserves_flags),
                )
            }
        };
    }
    zero!("movi" ".2d": "v0" "v1" "v2" "v3" "v4" "v5" "v6" "v7");
    zero!("mov" "": "x0" "x1" "x2" "x3" "x4" "x5" "x6" "x7" "x8" "x9" "x10" "x11" "x12" "x15" "x16" "x17");
    // Code for arm64ec may not use these.
    #[cfg(target_arch = "aarch64")]
    {
        zero!("movi" ".2d": "v16" "v17" "v18" "v19" "v20" "v21" "v22" "v23" "v24" "v25" "v26" "v27" "v28" "v29" "v30" "v31");
        zero!("mov" "": "x13" "x14");
    }
}

/// The bit DIT of PSTATE, while it is set. Dropping this restores it.
pub struct TimingBit {
    was_clear: bool,
}

// The instructions are spelled as numbers, since assemblers refuse the name DIT before Armv8.4. The
// blocks may touch memory as far as LLVM knows, which keeps the work between them.
impl TimingBit {
    /// Sets the bit if the CPU has it. A write may drain the pipeline, so one that is set is left alone.
    #[inline(always)]
    pub fn set() -> Self {
        let was_clear = detect_dit()
            && {
                let state: u64;
                // SAFETY: the CPU has the register. This is `mrs {}, DIT`.
                unsafe {
                    asm!("mrs {}, s3_3_c4_c2_5", out(reg) state, options(nomem, nostack, preserves_flags))
                };
                state == 0
            };
        if was_clear {
            // SAFETY: the CPU has the bit, which changes only timing. This is `msr DIT, #1`.
            unsafe { asm!(".inst 0xd503415f", options(nostack, preserves_flags)) };
        }
        Self { was_clear }
    }
}

impl Drop for TimingBit {
    #[inline(always)]
    fn drop(&mut self) {
        if self.was_clear {
            // SAFETY: `set` found the bit. This is `msr DIT, #0`.
            unsafe { asm!(".inst 0xd503405f", options(nostack, preserves_flags)) };
        }
    }
}

#[inline]
fn detect_dit() -> bool {
    has_features!("dit")
}
