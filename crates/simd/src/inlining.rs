//! Macros that keep a kernel in one function and its arrays in registers.

/// `for $index in 0..$count`, written out, for a constant count of at most eight.
///
/// An array stays in registers only while every index is a constant, and LLVM does not unroll a
/// loop by itself when it optimises for size.
#[macro_export]
macro_rules! unroll {
    (for $index:ident in 0..$count:tt $body:block) => {{
        const { assert!($count <= 8) };
        $crate::unroll!(@each $index, $count, $body, 0 1 2 3 4 5 6 7);
    }};
    (@each $index:ident, $count:tt, $body:block, $($value:literal)+) => {$(
        if const { $value < $count } {
            // The remainder keeps the lint for bad indices quiet in the copies that never run.
            let $index: usize = const { $value % $count };
            $body
        }
    )+};
}

/// Like [`unroll!`] for up to sixteen rounds, but a plain loop in debug builds, where each copy of
/// a body has its own stack slots.
#[macro_export]
macro_rules! unroll_rounds {
    (for $index:ident in 0..$count:tt $body:block) => {{
        const { assert!($count <= 16) };
        #[cfg(debug_assertions)]
        for $index in 0..$count $body
        #[cfg(not(debug_assertions))]
        $crate::unroll!(@each $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }};
}

/// Evaluates `$body` in [`Isa::enter`](crate::Isa::enter), moving what it names.
#[macro_export]
macro_rules! enter {
    ($isa:expr, $body:expr) => {
        $crate::Isa::enter(
            $isa,
            #[inline(always)]
            move || $body,
        )
    };
}

/// Evaluates `$body` in [`Isa::outline`](crate::Isa::outline), moving what it names.
#[macro_export]
macro_rules! outline {
    ($isa:expr, $body:expr) => {
        $crate::Isa::outline(
            $isa,
            #[inline(always)]
            move || $body,
        )
    };
}

/// Returns `reference`, but makes LLVM forget what it points to.
///
/// Loads through it then stay where they are written. Otherwise they are hoisted out of loops and
/// shared between rounds, until the registers run out and the values are spilled instead.
#[inline(always)]
pub fn reload<T>(reference: &T) -> &T {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    // SAFETY: the template is only a comment, so the pointer comes back as it went in.
    unsafe {
        let mut pointer: *const T = reference;
        core::arch::asm!("/* {} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
        &*pointer
    }
    #[cfg(not(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri))))]
    reference
}
