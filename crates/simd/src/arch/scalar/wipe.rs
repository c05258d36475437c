//! The guard's needs, of which a build without vectors has none.

/// There is nothing to detect.
#[inline(always)]
pub fn prepare() {}

pub fn stack_pointer() -> usize {
    unreachable!("frames are measured only beside vectors")
}

pub fn stack_down_to(_: usize) {
    unreachable!("frames are measured only beside vectors")
}

#[inline(always)]
pub fn registers() {}

pub(crate) use crate::guard::NoTimingBit as TimingBit;
