//! Handing the same value to any branch of a dispatch.

use core::mem::ManuallyDrop;

/// A value that moves by reference. By value, each branch would make a copy of its own, in a frame that
/// then takes longer to wipe.
pub(crate) struct Lent<'a, T>(&'a mut ManuallyDrop<T>);

impl<T> Lent<'_, T> {
    /// Lends `value` to `work`.
    #[inline(always)]
    pub fn to<R>(value: T, work: impl FnOnce(Lent<'_, T>) -> R) -> R {
        work(Lent(&mut ManuallyDrop::new(value)))
    }

    #[inline(always)]
    pub fn take(self) -> T {
        // SAFETY: `to` makes only this one `Lent`, and does not use the value again.
        unsafe { ManuallyDrop::take(self.0) }
    }
}
