//! Times key set-up and sealing, and finds the depth of the stack.
//!
//! For each measured case there are four marks: before key set-up, after it, after sealing, and then
//! one whose value is the length. Three more give the stack that was used besides the key object, the part of it that was not
//! wiped, and the size of the key object. The status is 1 if an answer was wrong.

#![no_std]
#![no_main]

use bitlane_firmware::board::{Depth, exit, mark, stack_depth};
use bitlane_firmware::cases::{CASES, MEASURED, checksum};
use bitlane_firmware::{Input, SUBJECTS};
use core::hint::black_box;

/// More than any AEAD uses, and less than any board has.
const STACK: usize = 8192;

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut room = [0; 2176];
    let mut right = true;
    for subject in black_box(SUBJECTS) {
        let mut stack = Depth::default();
        for (case, (_, len)) in CASES.iter().enumerate().take(MEASURED) {
            let Input {
                key,
                nonce,
                ad,
                wire,
            } = &mut Input::of_case(case, &mut room);
            mark(0);
            (subject.with_key)(key, &mut |cipher| {
                mark(0);
                right &= cipher.seal(nonce, ad, wire).is_ok();
                mark(0);
            });
            mark(*len as u16);
            right &= checksum(wire.as_ref()) == subject.answers.checksums[case];

            // The key object is on the stack while it is made, and is counted by itself.
            let set_up = stack_depth(STACK, &mut || (subject.with_key)(key, &mut |_| ()));
            stack = stack.max(set_up.without(subject.key_size));
            (subject.with_key)(key, &mut |cipher| {
                stack = stack.max(stack_depth(STACK, &mut || {
                    right &= cipher.open(nonce, ad, wire).is_ok();
                    wire.len -= 1;
                    right &= cipher.seal(nonce, ad, wire).is_ok();
                    right &= cipher.open(nonce, ad, wire).is_ok();
                }));
            });
        }
        mark(stack.used as u16);
        mark(stack.unwiped as u16);
        mark(subject.key_size as u16);
    }
    exit((!right).into())
}
