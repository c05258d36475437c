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
#[inline(always)]
pub fn registers() {
    #[cfg(all(target_arch = "arm", not(miri)))]
    // SAFETY: the template is empty.
    unsafe {
        core::arch::asm!("", in("r0") 0, in("r1") 0, in("r2") 0, in("r3") 0, options(nostack, preserves_flags));
    }
}

pub(crate) use crate::guard::NoTimingBit as TimingBit;
