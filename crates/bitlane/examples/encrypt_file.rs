//! Encrypts and decrypts a file of any size with COLM127, in constant memory.
//!
//! ```sh
//! alias run='cargo run --release --features std --example encrypt_file --'
//! run keygen KEY
//! run encrypt KEY INPUT OUTPUT
//! run decrypt KEY INPUT OUTPUT
//! ```
//!
//! An encrypted file is a random 8-byte nonce and then the wire bytes. Such nonces start to repeat
//! around 2^32 files under one key.

use bitlane::aead::{Generate, Key, KeyInit};
use bitlane::colm::{Colm127, Nonce, Reader, Writer};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

const USAGE: &str =
    "usage: encrypt_file keygen KEY | encrypt KEY INPUT OUTPUT | decrypt KEY INPUT OUTPUT";

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let command = arguments.first().and_then(|command| command.to_str());
    let result = match (command, &arguments[..]) {
        (Some("keygen"), [_, key]) => keygen(key),
        (Some("encrypt"), [_, key, input, output]) => convert(encrypt, key, input, output),
        (Some("decrypt"), [_, key, input, output]) => convert(decrypt, key, input, output),
        _ => Err(USAGE.into()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("encrypt_file: {message}");
            ExitCode::FAILURE
        }
    }
}

fn encrypt(cipher: &Colm127, mut input: File, mut output: &File) -> io::Result<()> {
    let nonce = Nonce::generate();
    output.write_all(&nonce)?;
    let mut writer = Writer::new(cipher.sealer(&nonce, b""), output);
    io::copy(&mut input, &mut writer)?;
    writer.finish().map(drop)
}

fn decrypt(cipher: &Colm127, mut input: File, mut output: &File) -> io::Result<()> {
    let mut nonce = Nonce::default();
    input
        .read_exact(&mut nonce)
        .map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other("too short for an encrypted file"),
            _ => error,
        })?;
    let mut reader = Reader::new(cipher.opener(&nonce, b""), input);
    io::copy(&mut reader, &mut output).map(drop)
}

fn keygen(path: &Path) -> Result<(), String> {
    let key = Key::<Colm127>::generate();
    create_private(path)
        .and_then(|mut file| file.write_all(&key))
        .map_err(about(path))
}

/// Runs `step` into a temporary file, which gets its final name only if all went well.
fn convert(
    step: fn(&Colm127, File, &File) -> io::Result<()>,
    key: &Path,
    input: &Path,
    output: &Path,
) -> Result<(), String> {
    let mut key_bytes = Vec::new();
    File::open(key)
        .and_then(|file| file.take(17).read_to_end(&mut key_bytes))
        .map_err(about(key))?;
    let cipher = Colm127::new_from_slice(&key_bytes)
        .map_err(|_| format!("{}: a key has 16 bytes", key.display()))?;
    let source = File::open(input).map_err(about(input))?;

    let mut temporary = output.as_os_str().to_owned();
    temporary.push(format!(".{}.part", process::id()));
    let file = create_private(temporary.as_ref()).map_err(about(output))?;
    let result = step(&cipher, source, &file)
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&temporary, output));
    result.map_err(|error| {
        // The first error is the one to report.
        let _ = fs::remove_file(&temporary);
        format!("{} to {}: {error}", input.display(), output.display())
    })
}

/// A new file that only its owner can read.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

fn about(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
