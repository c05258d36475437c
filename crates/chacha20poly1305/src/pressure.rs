//! Steering LLVM on x86_64, which may have only sixteen vector registers. Arm has twice as many, and its
//! in-order cores need LLVM to be free to start loads early.

use bitlane_simd::{Isa, pointer_barrier};

const FEW_REGISTERS: bool = cfg!(target_arch = "x86_64");

/// Keeps `value` in memory, as operands, so that it causes no spills of what is needed sooner.
#[inline(always)]
pub fn in_memory<T>(value: &T) -> &T {
    if FEW_REGISTERS {
        pointer_barrier(value)
    } else {
        value
    }
}

/// Keeps `v` from being computed later, or in another form, than it is written.
#[inline(always)]
pub fn barrier<I: Isa>(isa: I, v: I::V) -> I::V {
    if FEW_REGISTERS {
        isa.value_barrier(v)
    } else {
        v
    }
}
