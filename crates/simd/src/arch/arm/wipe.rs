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
            "movi v1.2d, #0",
            "movi v2.2d, #0",
            "movi v3.2d, #0",
            "2:",
            "sub sp, sp, #64",
            "st1 {{v0.2d, v1.2d, v2.2d, v3.2d}}, [sp]",
            "cmp sp, {bottom}",
            "b.hi 2b",
            "mov sp, {top}",
            top = out(reg) _, bottom = in(reg) bottom,
            out("v0") _, out("v1") _, out("v2") _, out("v3") _,
        );
    }
}

/// Overwrites the registers that a callee may change. One that uses v8 to v15 restores their lower
/// halves, by loads that clear the upper ones.
#[inline(always)]
pub fn registers() {
    // `clobber_abi` would name v8 to v15 too, and the caller would then have to save them.
    // The two kinds alternate, since an in-order core can issue one of each in a cycle.
    macro_rules! zero {
        ($($vector:tt $(& $integer:tt)?),+) => {
            // SAFETY: it changes only the registers that it names.
            unsafe {
                asm!(
                    $(concat!("movi ", $vector, ".2d, #0"), $(concat!("mov ", $integer, ", #0"),)?)+
                    $(out($vector) _, $(out($integer) _,)?)+
                    options(nostack, preserves_flags),
                );
            }
        };
    }
    zero! { "v0" & "x0", "v1" & "x1", "v2" & "x2", "v3" & "x3", "v4" & "x4", "v5" & "x5", "v6" & "x6", "v7" & "x7" }
    cfg_if::cfg_if! {
        if #[cfg(target_arch = "arm64ec")] {
            // Such code may not use x13, x14 or the vectors from v16 on, so it names the first ones again.
            zero! { "v0" & "x8", "v1" & "x9", "v2" & "x10", "v3" & "x11", "v4" & "x12", "v5" & "x15", "v6" & "x16", "v7" & "x17" }
        } else {
            zero! { "v16" & "x8", "v17" & "x9", "v18" & "x10", "v19" & "x11", "v20" & "x12", "v21" & "x13", "v22" & "x14" }
            zero! { "v23" & "x15", "v24" & "x16", "v25" & "x17", "v26", "v27", "v28", "v29", "v30" }
        }
    }
    // Linux leaves x18 to the compiler. Android, Windows and Apple's systems keep it for themselves.
    cfg_if::cfg_if! {
        if #[cfg(all(target_os = "linux", not(target_env = "ohos")))] {
            zero! { "v31" & "x18" }
        } else if #[cfg(target_arch = "aarch64")] {
            zero! { "v31" }
        }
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
