//! Steering the compiler: what is inlined, unrolled, prefetched or computed at compile time.

pub(crate) mod barrier;
pub(crate) mod inlining;
pub(crate) mod prefetch;
mod table;
mod unroll;
