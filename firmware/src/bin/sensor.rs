//! A whole sensor, for an ATmega328P: it makes its key, seals a reading, opens a command, and refuses a
//! forged one.
//!
//! Its one mark is the number of bytes of RAM that it never touched. The status is 1 if an answer was wrong.

#![no_std]
#![no_main]

use bitlane_firmware::board::{exit, free_ram, mark, stack_depth};
use bitlane_firmware::cases::{CASES, Field, checksum, noise};
use bitlane_firmware::subject::Keyed;
use bitlane_firmware::{Input, SUBJECTS};

/// The known answer with a header of 16 bytes and a body of 64.
const CASE: usize = 1;
const FRAME_LEN: usize = CASES[CASE].0 + CASES[CASE].1 + 16;

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let (free, mut right) = (free_ram(), false);
    let depth = stack_depth(free, &mut || {
        let mut frame = [0; FRAME_LEN];
        let mut input = Input::of_case(CASE, &mut frame);
        (SUBJECTS[0].with_key)(&{ input.key }, &mut |cipher| {
            right = exchange(cipher, &mut input)
        });
    });
    mark((free - depth.used) as u16);
    exit((!right).into())
}

fn exchange(
    cipher: &dyn Keyed,
    Input {
        nonce, ad, wire, ..
    }: &mut Input<'_>,
) -> bool {
    let reading = noise(CASE, Field::Message).take(wire.len);
    let sent = cipher.seal(nonce, ad, wire).is_ok()
        && checksum(wire.as_ref()) == SUBJECTS[0].answers.checksums[CASE];
    // The frame comes back as a command, and then once more with a changed bit.
    let obeyed = cipher.open(nonce, ad, wire).is_ok() && wire.as_ref().iter().copied().eq(reading);
    let sent_again = cipher.seal(nonce, ad, wire).is_ok();
    wire.room[0] ^= 1;
    sent && obeyed && sent_again && cipher.open(nonce, ad, wire).is_err()
}
