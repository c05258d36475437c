//! Seals and opens a file of up to 256 MiB, or a built-in message, with Deoxys-II.
//!
//! `cargo run --release --example quickstart [FILE]`, where `-` means standard input.

use bitlane::aead::{Aead, AeadInOut, Generate, Key, KeyInit, Nonce};
use bitlane::{BackendInit, deoxys::DeoxysII128};
use std::env;
use std::error::Error;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// The message is in memory three times: as read, sealed, and opened. That stays under 1 GB.
const LIMIT_MIB: usize = 256;

fn main() -> ExitCode {
    // `println!` would panic once the reader has gone, as in `quickstart | head -1`.
    let Err(error) = run(&mut io::stdout()) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "quickstart: {error}");
    ExitCode::FAILURE
}

fn run(out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let usage = format!("usage: quickstart [FILE], of up to {LIMIT_MIB} MiB; - is standard input");
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let message = match arguments.as_slice() {
        [] => b"Attack at dawn! ".repeat(1024),
        [flag] if flag == "-h" || flag == "--help" => return Ok(writeln!(out, "{usage}")?),
        [path] if path == "-" => {
            read_message(io::stdin()).map_err(|error| format!("standard input: {error}"))?
        }
        [path] => File::open(path)
            .and_then(read_message)
            .map_err(|error| format!("{}: {error}", Path::new(path).display()))?,
        _ => return Err(usage.into()),
    };

    let cipher = DeoxysII128::new(&Key::<DeoxysII128>::generate());
    let nonce = Nonce::<DeoxysII128>::generate();
    writeln!(out, "Deoxys-II-128 on the {} backend", cipher.backend())?;

    let mut sealed = cipher.encrypt(&nonce, message.as_slice())?;
    writeln!(out, "sealed {} bytes into {}", message.len(), sealed.len())?;

    if cipher.decrypt(&nonce, sealed.as_slice())? != message {
        return Err("the message came back changed".into());
    }
    writeln!(out, "opened them again, unchanged")?;

    sealed[0] ^= 1;
    if cipher.decrypt(&nonce, sealed.as_slice()).is_ok() {
        return Err("a changed byte was accepted".into());
    }
    writeln!(out, "changed one byte: refused")?;

    drop(sealed);
    report_throughput(out, &cipher, &nonce, message)
}

/// Counts the bytes as they come, since a pipe, a device or a growing file has no size to ask for.
fn read_message(input: impl Read) -> io::Result<Vec<u8>> {
    let limit = LIMIT_MIB << 20;
    let mut message = Vec::new();
    if input.take(limit as u64 + 1).read_to_end(&mut message)? > limit {
        return Err(io::Error::other(format!(
            "over the limit of {LIMIT_MIB} MiB; the example chunked_file takes any size"
        )));
    }
    message.shrink_to_fit();
    Ok(message)
}

/// Times seals and opens in place, for a moment, and prints the best of each.
fn report_throughput(
    out: &mut impl Write,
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
    writeln!(
        out,
        "throughput: seal {:.0} MB/s, open {:.0} MB/s",
        megabytes_per_second(seal_time),
        megabytes_per_second(open_time),
    )?;
    Ok(())
}
