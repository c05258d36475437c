//! Seals a sensor's reading without an allocator. `frames.rs` is the part for a microcontroller.
//!
//! `cargo run --release --features arrayvec --example sensor_frame`

mod frames;

use bitlane::aead::{Error, KeyInit};
use bitlane::sundae::SundaeGift64;

fn main() -> Result<(), Error> {
    // A real sensor is given a random key of its own when it is made.
    let cipher = SundaeGift64::new(&[0x42; 16].into());
    let (counter, reading) = (7, b"21.5 C");

    let mut frame = [0; frames::TAG + 6];
    frame[frames::TAG..].copy_from_slice(reading);
    frames::seal_slice(&cipher, counter, &mut frame)?;
    assert_eq!(frames::seal_arrayvec(&cipher, counter, reading)?[..], frame);
    assert_eq!(frames::seal_heapless(&cipher, counter, reading)?, frame);
    println!("a slice, an ArrayVec and a heapless::Vec all hold {frame:02x?}");

    assert_eq!(frames::open(&cipher, counter, &mut frame.clone())?, reading);
    assert!(frames::open(&cipher, counter + 1, &mut frame).is_err());
    println!("it opens under its own counter, and not under the next");

    assert!(frames::seal_arrayvec(&cipher, counter, &[0; frames::MOST]).is_err());
    println!("a reading that leaves no room for the tag is refused");
    Ok(())
}
