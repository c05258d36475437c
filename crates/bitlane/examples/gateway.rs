//! A gateway opens frames from 4096 sensors, each under its own key, in one call.
//!
//! A frame is a nonce of 12 bytes, the tag, and a reading of 16 to 256 bytes. The nonce is the
//! sensor's number and a counter, so it also tells the gateway which key to take.

mod console;

use bitlane::aead::{Aead, Error, Generate, Key, KeyInit};
use bitlane::sundae::SundaeGift96;
use bitlane::{AeadBatch, BackendInit, BatchMessage};
use std::io::Write;
use std::process::ExitCode;

const SENSORS: u32 = 4096;

fn reading(sensor: u32) -> Vec<u8> {
    vec![sensor as u8; 16 + (sensor as usize * 97) % 241]
}

/// What a sensor does: one message at a time.
fn send(cipher: &SundaeGift96, sensor: u32, counter: u64) -> Result<Vec<u8>, Error> {
    let mut nonce = [0; 12];
    nonce[..4].copy_from_slice(&sensor.to_be_bytes());
    nonce[4..].copy_from_slice(&counter.to_be_bytes());
    let wire = cipher.encrypt(&nonce.into(), reading(sensor).as_slice())?;
    Ok([&nonce, wire.as_slice()].concat())
}

fn sensor_of(nonce: &[u8; 12]) -> u32 {
    u32::from_be_bytes([nonce[0], nonce[1], nonce[2], nonce[3]])
}

/// `None` if the frame is too short, or names no sensor of ours.
fn parse<'a>(
    ciphers: &'a [SundaeGift96],
    frame: &'a mut [u8],
) -> Option<BatchMessage<'a, SundaeGift96>> {
    let (nonce, wire) = frame.split_first_chunk_mut::<12>()?;
    let (tag, ciphertext) = wire.split_first_chunk_mut::<16>()?;
    let cipher = ciphers.get(sensor_of(nonce) as usize)?;
    let nonce = (&*nonce).into();
    Some(BatchMessage::new(
        cipher,
        nonce,
        b"",
        ciphertext,
        tag.into(),
    ))
}

fn main() -> ExitCode {
    console::main(run)
}

fn run(out: &mut dyn Write) -> console::Result {
    let ciphers: Vec<_> = (0..SENSORS)
        .map(|_| SundaeGift96::new(&Key::<SundaeGift96>::generate()))
        .collect();
    let mut frames = (0..SENSORS)
        .zip(&ciphers)
        .map(|(sensor, cipher)| send(cipher, sensor, 1))
        .collect::<Result<Vec<_>, _>>()?;

    // On the way, one frame is changed and another is cut short.
    frames[7][30] ^= 1;
    frames[8].truncate(20);

    let mut batch: Vec<_> = frames
        .iter_mut()
        .filter_map(|frame| parse(&ciphers, frame))
        .collect();
    SundaeGift96::decrypt_batch(&mut batch);

    // A real gateway would also refuse a counter that it has seen: a replayed frame is authentic.
    let mut accepted = 0;
    for message in &batch {
        let sensor = sensor_of(&message.nonce.0);
        if message.result.is_ok() {
            assert_eq!(message.buffer, reading(sensor));
            accepted += 1;
        } else {
            assert!(message.buffer.iter().all(|&byte| byte == 0));
            writeln!(
                out,
                "refused a frame that claims to be from sensor {sensor}"
            )?;
        }
    }
    assert_eq!(accepted, SENSORS - 2);
    let backend = ciphers[0].backend();
    writeln!(out, "accepted {accepted} of {SENSORS} frames, on {backend}")?;
    Ok(())
}
