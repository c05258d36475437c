//! What an object leaves behind when it is dropped.

use alloc::vec::Vec;
use core::mem::MaybeUninit;

/// The bytes of an object around its drop.
pub struct Remains {
    before: Vec<u8>,
    after: Vec<u8>,
    align: usize,
}

impl Remains {
    /// Drops `value` in place.
    pub fn of<T>(value: T) -> Self {
        let mut slot = MaybeUninit::new(value);
        let before = bytes_of(&slot);
        // SAFETY: the slot was initialised above, and is not used as a `T` again.
        unsafe { slot.assume_init_drop() };
        let (after, align) = (bytes_of(&slot), align_of::<T>());
        Self {
            before,
            after,
            align,
        }
    }

    /// Panics unless the objects that `make` drops depend on its seed in at least `secret_len` bytes
    /// before the drop, and in none after it. They are made of up to `structs` aligned structs.
    pub fn assert_wiped(secret_len: usize, structs: usize, make: impl Fn(u64) -> Self) {
        let [first, others @ ..] = [1, 2, 3, 4].map(make);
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

        // Padding holds whatever the stack did, and no drop can reach it. It never lies at a multiple
        // of the alignment, as some byte of every secret block does.
        let left = varying(|remains| &remains.after);
        let is_padding = left.len() <= structs * (first.align - 1)
            && left.iter().all(|at| at % first.align != 0);
        assert!(is_padding, "the bytes at {left:?} still depend on a secret");
    }
}

/// The bytes in `slot`, whether or not it holds a value.
pub fn bytes_of<T>(slot: &MaybeUninit<T>) -> Vec<u8> {
    let start = core::hint::black_box(slot.as_ptr().cast::<u8>());
    // SAFETY: every offset lies inside the slot. Rust has no defined way to look at padding; a
    // volatile load through an opaque pointer gives whatever the memory holds.
    let read = |offset| unsafe { start.add(offset).read_volatile() };
    (0..size_of::<T>()).map(read).collect()
}
