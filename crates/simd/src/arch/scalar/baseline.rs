//! The integer behind [`Block128`](crate::Block128).

use crate::{Doubling, outline_on_narrow_cores};

pub type Register = u128;

/// The register holds its bytes in the target's order, and [`Doubling`] takes them little-endian.
#[inline(always)]
pub fn double(v: u128) -> u128 {
    outline_on_narrow_cores!(u128::from_le(v).double().to_le())
}

#[inline(always)]
pub fn value_barrier(v: u128) -> u128 {
    v
}
