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
    // SAFETY: they change only registers that the clobbers name.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7",
            r"movi d\n, #0",
            ".endr",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,15,16,17",
            r"mov x\n, #0",
            ".endr",
            clobber_abi("C"),
            options(nostack, preserves_flags),
        );
        // Code for arm64ec may not use these.
        #[cfg(target_arch = "aarch64")]
        asm!(
            ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi d\n, #0",
            ".endr",
            "mov x13, #0",
            "mov x14, #0",
            clobber_abi("C"),
            options(nostack, preserves_flags),
        );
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
        let was_clear = has_dit()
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
fn has_dit() -> bool {
    has_features!("dit")
}
