//! Loops that are written out, so that their arrays stay in registers.

/// `for $i in 0..$count`, written out, for a constant count of at most eight.
///
/// An array stays in registers only while every index is a constant, and LLVM does not unroll a
/// loop by itself when it optimises for size. Debug builds get the plain loop, since there each copy
/// of a body has its own stack slots.
///
/// A literal count of up to five compiles faster: for any other the compiler checks all eight copies.
#[macro_export]
macro_rules! unroll {
    (for $i:ident in 0..2 $body:block) => { $crate::unroll!(@copies 0 1; $i, 2, $body) };
    (for $i:ident in 0..3 $body:block) => { $crate::unroll!(@copies 0 1 2; $i, 3, $body) };
    (for $i:ident in 0..4 $body:block) => { $crate::unroll!(@copies 0 1 2 3; $i, 4, $body) };
    (for $i:ident in 0..5 $body:block) => { $crate::unroll!(@copies 0 1 2 3 4; $i, 5, $body) };
    (for $i:ident in 0..$count:tt $body:block) => {
        $crate::unroll!(@up_to 8: 0 1 2 3 4 5 6 7; $i, $count, $body)
    };
    (@up_to $most:literal: $($value:literal)+; $i:ident, $count:tt, $body:block) => {{
        const { assert!($count <= $most) };
        $crate::unroll!(@copies $($value)+; $i, $count, $body)
    }};
    (@copies $($value:literal)+; $i:ident, $count:tt, $body:block) => {{
        #[cfg(debug_assertions)]
        #[allow(clippy::needless_range_loop)]
        for $i in 0usize..$count $body
        $(
            #[cfg(not(debug_assertions))]
            if const { $value < $count } {
                // Without the `%`, rustc would reject the copies that never run for indexing out of bounds.
                let $i: usize = const { $value % $count };
                $body
            }
        )+
    }};
}

/// [`unroll!`] for a count of up to four. It compiles faster, above all in nested loops.
#[macro_export]
macro_rules! unroll_short {
    (for $i:ident in 0..$count:tt $body:block) => {
        $crate::unroll!(@up_to 4: 0 1 2 3; $i, $count, $body)
    };
}

/// [`unroll!`] for a count of up to sixteen.
#[macro_export]
macro_rules! unroll_long {
    (for $i:ident in 0..$count:tt $body:block) => {
        $crate::unroll!(@up_to 16: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; $i, $count, $body)
    };
}
