//! The register behind [`Block128`](crate::Block128).

use crate::Doubling;

pub type Register = super::vector::V128;

#[inline(always)]
pub fn double(v: Register) -> Register {
    v.double()
}
