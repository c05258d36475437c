//! A stream's state on the heap, so that moving a reader or a writer copies no secret.

use alloc::boxed::Box;
use bitlane_support::{guard, guard::Stack, secret::Secret};

pub struct Boxed<T>(pub Box<Secret<T>>);

impl<T> Boxed<T> {
    /// A value reaches its box by way of the stack, so it is made under the guard.
    pub fn new(make: impl FnOnce() -> T) -> Self {
        guard!(
            Stack::KEY_SCHEDULE.beneath(Stack::of::<[T; 2]>()),
            Self(Box::new(Secret::new(make())))
        )
    }
}

impl<T: Clone> Clone for Boxed<T> {
    fn clone(&self) -> Self {
        Self::new(|| T::clone(&self.0))
    }
}
