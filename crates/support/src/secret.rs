//! Wiping, which the `zeroize` feature of this crate turns on for the whole family.

use bitlane_simd::Aligned;
use core::ops::{Deref, DerefMut};

/// Plain data with an all-zero value.
pub trait Zero: Copy {
    /// The value whose bytes are all zero.
    const ZERO: Self;
}

impl Zero for u8 {
    const ZERO: Self = 0;
}

impl Zero for Aligned {
    const ZERO: Self = Aligned::ZERO;
}

impl<T: Zero, const N: usize> Zero for [T; N] {
    const ZERO: Self = [T::ZERO; N];
}

/// Key material, or anything derived from it. Overwritten with zeros when dropped.
#[derive(Clone)]
pub struct Secret<T: Zero>(T);

impl<T: Zero> From<T> for Secret<T> {
    #[inline(always)]
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T: Zero> Default for Secret<T> {
    #[inline(always)]
    fn default() -> Self {
        Self(T::ZERO)
    }
}

impl<T: Zero> Deref for Secret<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Zero> DerefMut for Secret<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

// Implemented with the feature off too, so that turning it on changes no borrow check.
impl<T: Zero> Drop for Secret<T> {
    #[inline]
    fn drop(&mut self) {
        #[cfg(feature = "zeroize")]
        {
            self.0 = T::ZERO;
            zeroize::optimization_barrier(&self.0);
        }
    }
}

/// Marks a type whose secrets are all in [`Secret`]s as `ZeroizeOnDrop`, if those are wiped.
#[cfg(feature = "zeroize")]
#[macro_export]
macro_rules! impl_zeroize_on_drop {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::zeroize::ZeroizeOnDrop for $type {}
    };
}

/// Marks a type whose secrets are all in [`Secret`]s as `ZeroizeOnDrop`, if those are wiped.
#[cfg(not(feature = "zeroize"))]
#[macro_export]
macro_rules! impl_zeroize_on_drop {
    ($($ignored:tt)*) => {};
}
