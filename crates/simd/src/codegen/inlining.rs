//! Macros that keep a kernel in one function and its arrays in registers.

/// `for $index in 0..$count`, written out, for a constant count of at most eight.
///
/// An array stays in registers only while every index is a constant, and LLVM does not unroll a
/// loop by itself when it optimises for size. Debug builds get the plain loop, since there each copy
/// of a body has its own stack slots.
#[macro_export]
macro_rules! unroll {
    (for $index:ident in 0..$count:tt $body:block) => {
        $crate::unroll!(@up_to 8: 0 1 2 3 4 5 6 7; $index, $count, $body)
    };
    (@up_to $most:literal: $($value:literal)+; $index:ident, $count:tt, $body:block) => {{
        const { assert!($count <= $most) };
        #[cfg(debug_assertions)]
        #[allow(clippy::needless_range_loop)]
        for $index in 0usize..$count $body
        $(
            #[cfg(not(debug_assertions))]
            if const { $value < $count } {
                // The remainder keeps the lint for bad indices quiet in the copies that never run.
                let $index: usize = const { $value % $count };
                $body
            }
        )+
    }};
}

/// [`unroll!`] for a count of up to sixteen.
#[macro_export]
macro_rules! unroll_long {
    (for $index:ident in 0..$count:tt $body:block) => {
        $crate::unroll!(@up_to 16: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; $index, $count, $body)
    };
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

/// Evaluates `$body`, and in a debug build gives it a stack frame of its own, so that the steps of
/// a large kernel share their stack.
#[macro_export]
macro_rules! frame {
    ($isa:expr, $body:expr) => {{
        #[cfg(debug_assertions)]
        let value = $crate::Isa::outline(
            $isa,
            #[inline(always)]
            || $body,
        );
        #[cfg(not(debug_assertions))]
        let (_, value) = ($isa, $body);
        value
    }};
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

/// Evaluates `$body`, moving what it names: inline if the build has vectors, and otherwise in a function
/// that all callers share and that LLVM may inline or not.
///
/// Make it the whole body of an `#[inline(always)]` function. Vector code must be inlined to get its
/// features, while a small core would rather have one copy.
#[macro_export]
macro_rules! inline_with_vectors {
    ($body:expr) => {
        $crate::call_inline_with_vectors(
            #[inline(always)]
            move || $body,
        )
    };
}

#[doc(hidden)]
#[inline(always)]
pub fn call_inline_with_vectors<R>(f: impl FnOnce() -> R) -> R {
    fn shared<R>(f: impl FnOnce() -> R) -> R {
        f()
    }
    if crate::HAS_VECTORS { f() } else { shared(f) }
}

/// Like [`inline_with_vectors!`], but inline also with 64-bit words, and never on any other target.
#[macro_export]
macro_rules! outline_on_narrow_cores {
    ($body:expr) => {
        $crate::call_outlined_on_narrow_cores(
            #[inline(always)]
            move || $body,
        )
    };
}

#[doc(hidden)]
#[inline(always)]
pub fn call_outlined_on_narrow_cores<R>(f: impl FnOnce() -> R) -> R {
    if const { crate::HAS_VECTORS || crate::target::WORD_BITS == 64 } {
        f()
    } else {
        crate::Isa::outline(crate::Portable, f)
    }
}

/// Returns `reference`, but makes LLVM forget what it points to.
///
/// Loads through it then stay where they are written. Otherwise they are hoisted out of loops and
/// shared between rounds, until the registers run out and the values are spilled instead.
#[inline(always)]
pub fn pointer_barrier<T>(reference: &T) -> &T {
    #[cfg(all(
        any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_arch = "arm64ec"
        ),
        not(miri)
    ))]
    // SAFETY: the template is only a comment, so the pointer comes back as it went in.
    unsafe {
        let mut pointer: *const T = reference;
        core::arch::asm!("/* {} */", inout(reg) pointer, options(readonly, nostack, preserves_flags));
        &*pointer
    }
    #[cfg(not(all(
        any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_arch = "arm64ec"
        ),
        not(miri)
    )))]
    reference
}
