//! Wiping on drop.

use crate::{guard, guard::Stack};
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// A value whose every byte, padding included, is overwritten with zeros when it is dropped.
///
/// Padding holds whatever lay on the stack where the value was made, which may be another key. No
/// wipe of a single field reaches it, so a key object is plain data inside one `Secret`.
#[repr(transparent)]
pub struct Secret<T>(MaybeUninit<T>);

impl<T> Secret<T> {
    /// Wraps `value`. The move may leave a copy, so it suits a blank value, or a local under a [`guard!`].
    #[inline(always)]
    pub const fn new(value: T) -> Self {
        Self(MaybeUninit::new(value))
    }

    /// Makes a value in its final place. `fill` writes it there, under a [`guard!`], and returns it.
    ///
    /// Rust does not promise to return a value without a copy. LLVM does so if a single call fills it, and
    /// nothing else touches it. So the function that returns it to the user should be `#[inline(never)]`.
    #[inline(always)]
    pub fn build(fill: impl FnOnce(&mut MaybeUninit<T>) -> &mut T) -> Self {
        // It is `extern "C"` so that it cannot unwind, which would bring the copy back.
        #[inline(never)]
        extern "C" fn single_call<T>(
            slot: &mut MaybeUninit<T>,
            fill: impl FnOnce(&mut MaybeUninit<T>) -> &mut T,
        ) {
            let place = slot.as_ptr();
            assert!(core::ptr::eq(fill(slot), place), "the slot was not filled");
        }
        let mut slot = MaybeUninit::uninit();
        single_call(&mut slot, fill);
        Self(slot)
    }
}

impl<T: Zero> Default for Secret<T> {
    #[inline(always)]
    fn default() -> Self {
        Self::new(T::ZERO)
    }
}

impl<T: Clone> Clone for Secret<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        // The copy may pass through the stack once.
        Self::build(|slot| guard!(Stack::of::<T>(), slot.write(T::clone(self))))
    }
}

impl<T> Deref for Secret<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: `new` or `build` put a value there, and only `drop` takes it away.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T> DerefMut for Secret<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: `new` or `build` put a value there, and only `drop` takes it away.
        unsafe { self.0.assume_init_mut() }
    }
}

impl<T> Drop for Secret<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the value is there, and is not used again. A `MaybeUninit` may hold any bytes.
        unsafe {
            self.0.assume_init_drop();
            self.0.as_mut_ptr().write_bytes(0, 1);
        }
        zeroize::optimization_barrier(&self.0);
    }
}

/// Plain data with an all-zero value. Unlike `Default`, it covers arrays of any length.
pub trait Zero: Copy {
    /// The value whose bytes are all zero.
    const ZERO: Self;
}

impl Zero for u8 {
    const ZERO: Self = 0;
}

impl Zero for u32 {
    const ZERO: Self = 0;
}

impl Zero for crate::Aligned {
    const ZERO: Self = Self::ZERO;
}

impl<T: Zero, const N: usize> Zero for [T; N] {
    const ZERO: Self = [T::ZERO; N];
}
