//! The register behind [`Block128`](crate::Block128).

use crate::{Doubling, Isa};

pub type Register = super::vector::V128;

#[inline(always)]
pub fn double(v: Register) -> Register {
    v.double()
}

#[inline(always)]
pub fn value_barrier(v: Register) -> Register {
    super::Simd128.value_barrier(v)
}
