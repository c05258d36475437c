//! Seals a sensor's reading without an allocator. `frames.rs` is the part for a microcontroller.
//!
//! `cargo run --release --features arrayvec --example sensor_frame`

#[path = "../console/mod.rs"]
mod console;
mod frames;

use bitlane::aead::KeyInit;
use bitlane::sundae::SundaeGift64;
use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    console::main(run)
}

fn run(out: &mut dyn Write) -> console::Result {
    // A real sensor is given a random key of its own when it is made.
    let cipher = SundaeGift64::new(&[0x42; 16].into());
    let (counter, reading) = (7, b"21.5 C");

    let mut frame = [0; frames::TAG + 6];
    frame[frames::TAG..].copy_from_slice(reading);
    frames::seal_slice(&cipher, counter, &mut frame)?;
    assert_eq!(frames::seal_arrayvec(&cipher, counter, reading)?[..], frame);
    assert_eq!(frames::seal_heapless(&cipher, counter, reading)?, frame);
    writeln!(
        out,
        "a slice, an ArrayVec and a heapless::Vec all hold {frame:02x?}"
    )?;

    assert_eq!(frames::open(&cipher, counter, &mut frame.clone())?, reading);
    assert!(frames::open(&cipher, counter + 1, &mut frame).is_err());
    writeln!(
        out,
        "it opens under its own counter, and not under the next"
    )?;

    assert!(frames::seal_arrayvec(&cipher, counter, &[0; frames::MOST]).is_err());
    writeln!(out, "a reading that leaves no room for the tag is refused")?;
    Ok(())
}
