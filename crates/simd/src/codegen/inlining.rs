//! Macros that decide which function a piece of code ends up in.

use crate::target::{HAS_VECTORS, WORD_BITS};

/// Evaluates `$body` in [`Isa::enter`](crate::Isa::enter), moving what it names.
///
/// Where the features are on already, it marks a step that a kernel repeats. LLVM then optimises the
/// step once and inlines the result, which builds faster than optimising every copy. It inlines up to
/// about 60 instructions, or 15 at opt-level "s". A longer step remains a call, on operands in memory.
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
        let value = $crate::Isa::in_own_frame(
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
///
/// If `$body` calls ordinary functions with large frames, `callee_stack` says how deep they go.
#[macro_export]
macro_rules! outline {
    ($isa:expr, callee_stack: $bytes:expr, $body:expr) => {
        $crate::guard::in_wiped_frame(
            $isa,
            $bytes,
            #[inline(always)]
            move || $body,
        )
    };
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
    if HAS_VECTORS { f() } else { shared(f) }
}

/// Like [`inline_with_vectors!`], but inline with vectors or 64-bit words, and otherwise never.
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
    #[inline(never)]
    fn outlined<R>(f: impl FnOnce() -> R) -> R {
        f()
    }
    if const { HAS_VECTORS || WORD_BITS == 64 } {
        f()
    } else {
        outlined(f)
    }
}

/// Tells LLVM that the branch which calls this is rarely taken.
///
/// It then saves registers around the calls in that branch, and not on the path that skips it. That
/// suits the branch for long inputs, whose time is spent elsewhere.
#[cold]
#[inline]
pub fn cold_path() {}
