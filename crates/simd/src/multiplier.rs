//! Which integer multiplications a target may give secrets to.
//!
//! Some multipliers finish early on small operands, and the library routine that stands in for a
//! missing one loops on the bits of its operand. GHASH and Poly1305 choose their form from here.
//! On AVR and MSP430 only the routines of [`leaves`](crate::leaves) multiply.

use crate::target::WORD_BITS;

/// A kind of multiplication.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Multiplier {
    /// 64 by 64 bits, to 128.
    Full64,
    /// 32 by 32 bits, to 64, through [`add_product`].
    Full32,
    /// 32 by 32 bits, to the low 32.
    Low32,
    /// None at all.
    Absent,
}

impl Multiplier {
    /// The widest kind that takes a fixed time on every core that this target may run on.
    pub const FOR_SECRETS: Self = if PROMISED && WORD_BITS == 64 && !cfg!(target_family = "wasm") {
        Self::Full64
    } else if PROMISED && WORD_BITS == 32 {
        Self::Full32
    } else if cfg!(any(
        target_arch = "x86_64",
        target_arch = "s390x",
        all(target_arch = "powerpc64", target_endian = "little"),
    )) {
        Self::Full64
    } else if cfg!(any(
        // On the Cortex-A53 and A55, a 64-bit multiplication finishes early if an operand is short.
        target_arch = "aarch64",
        target_arch = "arm64ec",
        target_arch = "x86",
        target_family = "wasm",
    )) {
        Self::Full32
    } else if cfg!(target_arch = "arm") && !ARM7_OR_ARM9 {
        // The Cortex-M0 has no long multiplication, and those of the Cortex-M3 finish early. Stable
        // Rust does not say which core it builds for, but neither of them has an FPU.
        if cfg!(target_abi = "eabihf") {
            Self::Full32
        } else {
            Self::Low32
        }
    } else {
        Self::Absent
    };

    /// Whether that multiplication may take 32 cycles, as on some Cortex-M0. Among the targets with
    /// [`Self::Low32`], only theirs lacks atomics.
    pub const MAY_BE_SLOW: bool =
        matches!(Self::FOR_SECRETS, Self::Low32) && !cfg!(target_has_atomic = "32");
}

/// Whether the build promises that a multiplication of two whole words takes a fixed time. RISC-V does so
/// by its extension Zkt. Elsewhere the user may, for a core that the target's name does not tell from
/// a worse one. Without the instruction a library routine would multiply, so then no promise counts.
const PROMISED: bool = if cfg!(any(target_arch = "riscv32", target_arch = "riscv64")) {
    cfg!(all(
        target_feature = "m",
        any(target_feature = "zkt", bitlane_multiplier = "fixed-time"),
    ))
} else {
    // A Cortex-M0, which has no long multiplication, is known by its lack of atomics.
    cfg!(all(
        bitlane_multiplier = "fixed-time",
        any(not(target_arch = "arm"), target_has_atomic = "32"),
    ))
};

/// Whether 32-bit Arm code is for a version before Armv6, where every multiplication finishes early.
const ARM7_OR_ARM9: bool = cfg!(any(
    // Under Linux, only these lack 64-bit atomics.
    all(
        any(target_os = "linux", target_os = "android"),
        not(target_has_atomic = "64"),
    ),
    // Their bare-metal targets need a nightly compiler, which shows these features. Armv4T has only
    // the first, and a stable compiler shows none.
    all(
        any(target_feature = "soft-float", target_feature = "v5te"),
        not(target_feature = "v6"),
    ),
));

/// `sum + a * b`, wrapping, by a multiplication of 32 by 32 bits.
#[inline(always)]
pub fn add_product(sum: u64, a: u32, b: u32) -> u64 {
    // LLVM is free to widen the factors first, and then to multiply all 64 bits.
    #[cfg(all(any(target_arch = "aarch64", target_arch = "arm64ec"), not(miri)))]
    // SAFETY: the instruction is in the baseline, and touches only its operands.
    unsafe {
        let result;
        core::arch::asm!(
            "umaddl {}, {:w}, {:w}, {}",
            lateout(reg) result, in(reg) a, in(reg) b, in(reg) sum,
            options(pure, nomem, nostack, preserves_flags),
        );
        result
    }
    #[cfg(not(all(any(target_arch = "aarch64", target_arch = "arm64ec"), not(miri))))]
    sum.wrapping_add(u64::from(a) * u64::from(b))
}

/// `a * b`, by a multiplication of 32 by 32 bits. A Neoverse V2 runs two of these in a cycle, but only one
/// [`add_product`].
#[inline(always)]
pub fn product(a: u32, b: u32) -> u64 {
    #[cfg(all(any(target_arch = "aarch64", target_arch = "arm64ec"), not(miri)))]
    // SAFETY: the instruction is in the baseline, and touches only its operands.
    unsafe {
        let result;
        core::arch::asm!(
            "umull {}, {:w}, {:w}",
            lateout(reg) result, in(reg) a, in(reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
        result
    }
    #[cfg(not(all(any(target_arch = "aarch64", target_arch = "arm64ec"), not(miri))))]
    add_product(0, a, b)
}
