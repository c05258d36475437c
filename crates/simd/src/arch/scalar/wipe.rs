//! The guard's needs in a build without vectors.

/// There is nothing to detect.
#[inline(always)]
pub fn prepare() {}

pub fn stack_pointer() -> usize {
    unreachable!("frames are measured only beside vectors")
}

pub fn stack_down_to(_: usize) {
    unreachable!("frames are measured only beside vectors")
}

/// On 32-bit Arm a function may push any scratch register to align the stack, so those are cleared.
/// With the hard-float ABI under Linux, so are d0 to d7, through which copies of memory pass.
#[inline(always)]
pub fn registers() {
    // The same happens on x86_64.
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: the template is empty.
    unsafe {
        core::arch::asm!(
            "",
            in("rax") 0, in("rcx") 0, in("rdx") 0, in("rsi") 0, in("rdi") 0,
            in("r8") 0, in("r9") 0, in("r10") 0, in("r11") 0,
            options(nostack, preserves_flags),
        );
    }
    #[cfg(all(
        target_arch = "arm",
        target_abi = "eabihf",
        target_os = "linux",
        not(miri)
    ))]
    // SAFETY: the ABI promises these registers, and each is named as changed.
    unsafe {
        core::arch::asm!(
            // No `.irp`: LLVM counts the lines to tell how far away it may put constants.
            "vmov d0, {0}, {0}",
            "vmov d1, {0}, {0}",
            "vmov d2, {0}, {0}",
            "vmov d3, {0}, {0}",
            "vmov d4, {0}, {0}",
            "vmov d5, {0}, {0}",
            "vmov d6, {0}, {0}",
            "vmov d7, {0}, {0}",
            in(reg) 0,
            out("d0") _, out("d1") _, out("d2") _, out("d3") _,
            out("d4") _, out("d5") _, out("d6") _, out("d7") _,
            options(nostack, preserves_flags),
        );
    }
    #[cfg(all(target_arch = "arm", not(miri)))]
    // SAFETY: the template is empty.
    unsafe {
        core::arch::asm!("", in("r0") 0, in("r1") 0, in("r2") 0, in("r3") 0, options(nostack, preserves_flags));
    }
}

pub(crate) use crate::guard::NoTimingBit as TimingBit;
