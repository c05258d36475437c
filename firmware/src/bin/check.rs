//! Traces each AEAD under several secrets, and then checks its known answers.
//!
//! The status is 0, or the number of the first AEAD that failed, counted from 1.

#![no_std]
#![no_main]

use bitlane_firmware::board::{BEGIN, END, TRACED, exit, mark};
use bitlane_firmware::cases::{Field, checksum, noise};
use bitlane_firmware::subject::{CASES, Keyed, Subject, Wire};
use bitlane_firmware::{Input, SUBJECTS};
use core::hint::black_box;

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut room = [0; 8320];
    for subject in black_box(SUBJECTS) {
        trace(&mut room, &mut |input, forgery| {
            seal_and_open(subject, input, forgery)
        });
    }
    trace(&mut room, &mut |input, _| planted_branch(input.key[0]));
    mark(TRACED);
    black_box(planted_multiply(black_box(1), black_box(1)));
    #[cfg(target_pointer_width = "32")]
    black_box(planted_division(black_box(1), black_box(1)));

    for (number, subject) in (1..).zip(black_box(SUBJECTS)) {
        if !(0..CASES).all(|case| answers(subject, case, &mut room)) {
            exit(number);
        }
    }
    exit(0)
}

/// Runs `work` four times, at the same addresses: on zeros, on ones, and twice on noise. Each time it also
/// gets a change to another byte of a tag.
#[inline(never)]
fn trace(room: &mut [u8], work: &mut dyn FnMut(&mut Input<'_>, &[u8; 16])) {
    for (case, (and, or)) in black_box(&[(0, 0), (0, 0xff), (0xff, 0), (0xff, 0)])
        .iter()
        .enumerate()
    {
        let (mut key, mut nonce) = ([0; 32], [0; 32]);
        let mut secrets = noise(case, Field::Message);
        for field in [&mut key, &mut nonce, &mut room[..256]] {
            field.fill_with(|| secrets.next().unwrap_or(0) & and | or);
        }
        let (ad, room) = room.split_at_mut(37);
        let wire = Wire { room, len: 155 };
        let mut input = Input {
            key,
            nonce,
            ad,
            wire,
        };
        let mut forgery = [0; 16];
        forgery[case << 2] = 1;
        mark(BEGIN);
        black_box(&mut *work)(&mut input, &forgery);
        mark(END);
    }
}

/// Key set-up, a seal and an open, and then the same with a forged tag.
fn seal_and_open(subject: &Subject, input: &mut Input<'_>, forgery: &[u8; 16]) {
    let Input {
        key,
        nonce,
        ad,
        wire,
    } = input;
    (subject.with_key)(key, &mut |cipher| {
        let _ = cipher.seal(nonce, ad, wire);
        let _ = cipher.open(nonce, ad, wire);
        let _ = cipher.seal(nonce, ad, wire);
        let tag = if subject.offset == 0 {
            wire.len - 16
        } else {
            0
        };
        for (byte, change) in wire.room[tag..].iter_mut().zip(forgery) {
            *byte ^= change;
        }
        let _ = cipher.open(nonce, ad, wire);
    });
}

/// The comparison of traces must find this.
#[inline(never)]
fn planted_branch(secret: u8) {
    for bit in 0..secret & 7 {
        black_box(bit);
    }
}

/// The search of the disassembly must find this.
#[inline(never)]
fn planted_multiply(a: u32, b: u32) -> u64 {
    u64::from(a) * u64::from(b)
}

/// Or this, on a core that multiplies in a fixed time.
#[cfg(target_pointer_width = "32")]
#[inline(never)]
fn planted_division(a: u32, b: u32) -> Option<u32> {
    a.checked_div(b)
}

#[inline(never)]
fn answers(subject: &Subject, case: usize, room: &mut [u8]) -> bool {
    let mut input = Input::of_case(case, room);
    let mut right = false;
    (subject.with_key)(&{ input.key }, &mut |cipher| {
        right = round_trip(subject, cipher, case, &mut input)
            && (input.ad.len() + input.wire.len > 4096
                || refuses(subject, cipher, case, &mut input));
    });
    right
}

/// Whether the wire is the known one, and opens to the message.
fn round_trip(subject: &Subject, cipher: &dyn Keyed, case: usize, input: &mut Input<'_>) -> bool {
    let Input {
        nonce, ad, wire, ..
    } = input;
    let message = noise(case, Field::Message).take(wire.len);
    cipher.seal(nonce, ad, wire).is_ok()
        && checksum(wire.as_ref()) == subject.answers.checksums[case]
        && cipher.open(nonce, ad, wire).is_ok()
        && wire.as_ref().iter().copied().eq(message)
}

/// Whether a wire with one bit changed is refused, with zeros in the message's place.
fn refuses(subject: &Subject, cipher: &dyn Keyed, case: usize, input: &mut Input<'_>) -> bool {
    let Input {
        nonce, ad, wire, ..
    } = input;
    let len = wire.len;
    if cipher.seal(nonce, ad, wire).is_err() {
        return false;
    }
    let place = if case.is_multiple_of(2) {
        0
    } else {
        wire.len - 1
    };
    wire.room[place] ^= 0x10;
    cipher.open(nonce, ad, wire).is_err()
        && wire.room[subject.offset..][..len]
            .iter()
            .all(|&byte| byte == 0)
}
