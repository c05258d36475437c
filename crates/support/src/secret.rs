//! Wiping, which no feature turns off.

pub use bitlane_simd::secret::{Secret, Zero};

/// Overwrites `bytes` with zeros, even if the caller then frees them unread.
#[inline(always)]
pub fn wipe(bytes: &mut [u8]) {
    bytes.fill(0);
    zeroize::optimization_barrier(bytes);
}
