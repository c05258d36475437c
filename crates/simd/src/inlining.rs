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
