//! What an object leaves behind when it is dropped.

use alloc::vec::Vec;
use core::hint::black_box;
use core::mem::MaybeUninit;

/// The bytes of an object around its drop.
pub struct Remains {
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Remains {
    /// Drops `value` in place.
    pub fn of<T>(value: T) -> Self {
        let mut slot = MaybeUninit::new(value);
        let before = bytes_of(&slot);
        // SAFETY: the slot was initialised above, and is not used as a `T` again.
        unsafe { slot.assume_init_drop() };
        let after = bytes_of(&slot);
        Self { before, after }
    }

    /// Panics unless the objects that `make` drops depend on its seed in at least `secret_len` bytes
    /// before the drop, and in none after it. So does the stack that their padding comes from.
    pub fn assert_wiped(secret_len: usize, make: impl Fn(u64) -> Self) {
        let make: &dyn Fn(u64) -> Self = black_box(&make);
        let [first, others @ ..] = [1, 2, 3, 4].map(|seed| {
            paint_stack(seed as u8);
            make(seed)
        });
        let varying = |bytes: fn(&Self) -> &[u8]| -> Vec<usize> {
            let varies = |&at: &usize| {
                others
                    .iter()
                    .any(|other| bytes(other)[at] != bytes(&first)[at])
            };
            (0..first.before.len()).filter(varies).collect()
        };
        assert!(
            varying(|remains| &remains.before).len() >= secret_len,
            "no secret was seen"
        );
        let left = varying(|remains| &remains.after);
        assert!(
            left.is_empty(),
            "the bytes at {left:?} still depend on a secret"
        );
    }
}

#[inline(never)]
fn paint_stack(paint: u8) {
    black_box(&mut [paint; 32 << 10]);
}

/// The bytes in `slot`, whether or not it holds a value.
pub fn bytes_of<T>(slot: &MaybeUninit<T>) -> Vec<u8> {
    let start = black_box(slot.as_ptr().cast::<u8>());
    // SAFETY: every offset lies inside the slot. Rust has no defined way to look at padding; a
    // volatile load through an opaque pointer gives whatever the memory holds.
    let read = |offset| unsafe { start.add(offset).read_volatile() };
    (0..size_of::<T>()).map(read).collect()
}
