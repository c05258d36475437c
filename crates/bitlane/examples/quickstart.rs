//! Seals and opens a file, or a built-in message, with Deoxys-II.
//!
//! `cargo run --release --example quickstart [FILE]`

use bitlane::aead::{Aead, AeadInOut, Generate, Key, KeyInit, Nonce};
use bitlane::{BackendInit, deoxys::DeoxysII128};
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs};

const USAGE: &str = "usage: quickstart [FILE]";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("quickstart: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let message = match arguments.as_slice() {
        [] => b"Attack at dawn! ".repeat(1024),
        [flag] if flag == "-h" || flag == "--help" => {
            println!("{USAGE}");
            return Ok(());
        }
        [path] => fs::read(path)
            .map_err(|error| format!("cannot read {}: {error}", Path::new(path).display()))?,
        _ => return Err(USAGE.into()),
    };

    let cipher = DeoxysII128::new(&Key::<DeoxysII128>::generate());
    let nonce = Nonce::<DeoxysII128>::generate();
    println!("Deoxys-II-128 on the {} backend", cipher.backend());

    let mut sealed = cipher.encrypt(&nonce, message.as_slice())?;
    println!("sealed {} bytes into {}", message.len(), sealed.len());

    if cipher.decrypt(&nonce, sealed.as_slice())? != message {
        return Err("the message came back changed".into());
    }
    println!("opened them again, unchanged");

    sealed[0] ^= 1;
    if cipher.decrypt(&nonce, sealed.as_slice()).is_ok() {
        return Err("a changed byte was accepted".into());
    }
    println!("changed one byte: refused");

    report_throughput(&cipher, &nonce, message)
}

/// Times seals and opens in place, for a moment, and prints the best of each.
fn report_throughput(
    cipher: &DeoxysII128,
    nonce: &Nonce<DeoxysII128>,
    mut buffer: Vec<u8>,
) -> Result<(), Box<dyn Error>> {
    let (mut seal_time, mut open_time) = (Duration::MAX, Duration::MAX);
    let deadline = Instant::now() + Duration::from_millis(300);
    while Instant::now() < deadline {
        let start = Instant::now();
        cipher.encrypt_in_place(nonce, b"", &mut buffer)?;
        let sealed = Instant::now();
        cipher.decrypt_in_place(nonce, b"", &mut buffer)?;
        open_time = open_time.min(sealed.elapsed());
        seal_time = seal_time.min(sealed - start);
    }
    let megabytes_per_second =
        |time: Duration| buffer.len() as f64 / 1e6 / time.as_secs_f64().max(1e-9);
    println!(
        "throughput: seal {:.0} MB/s, open {:.0} MB/s",
        megabytes_per_second(seal_time),
        megabytes_per_second(open_time),
    );
    Ok(())
}
