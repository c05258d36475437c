//! The command line and the care for files that `encrypt_file` and `chunked_file` share.

use bitlane::aead::{Generate, Key, KeyInit};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

const NAME: &str = env!("CARGO_CRATE_NAME");

/// Encrypts or decrypts one file into another.
type Step<C> = fn(C, File, &File) -> io::Result<()>;

pub fn main<C: KeyInit>(encrypt: Step<C>, decrypt: Step<C>) -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let command = arguments.first().and_then(|command| command.to_str());
    let result = match (command, &arguments[..]) {
        (Some("keygen"), [_, key]) => keygen::<C>(key),
        (Some("encrypt"), [_, key, input, output]) => convert(encrypt, key, input, output),
        (Some("decrypt"), [_, key, input, output]) => convert(decrypt, key, input, output),
        _ => Err(format!(
            "usage: {NAME} keygen KEY | encrypt KEY INPUT OUTPUT | decrypt KEY INPUT OUTPUT"
        )),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{NAME}: {message}");
            ExitCode::FAILURE
        }
    }
}

/// Reads the nonce that an encrypted file starts with.
pub fn read_nonce(mut input: &File, nonce: &mut [u8]) -> io::Result<()> {
    input.read_exact(nonce).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::other("too short for an encrypted file"),
        _ => error,
    })
}

fn keygen<C: KeyInit>(path: &Path) -> Result<(), String> {
    let key = Key::<C>::generate();
    create_private(path)
        .and_then(|mut file| file.write_all(&key))
        .map_err(about(path))
}

/// Runs `step` into a temporary file, which gets its final name only if all went well.
fn convert<C: KeyInit>(
    step: Step<C>,
    key: &Path,
    input: &Path,
    output: &Path,
) -> Result<(), String> {
    let mut key_bytes = Vec::new();
    File::open(key)
        .and_then(|file| {
            file.take(C::key_size() as u64 + 1)
                .read_to_end(&mut key_bytes)
        })
        .map_err(about(key))?;
    let cipher = C::new_from_slice(&key_bytes)
        .map_err(|_| format!("{}: a key has {} bytes", key.display(), C::key_size()))?;
    let source = File::open(input).map_err(about(input))?;

    let mut temporary = output.as_os_str().to_owned();
    temporary.push(format!(".{}.part", process::id()));
    let file = create_private(temporary.as_ref()).map_err(about(output))?;
    let result = step(cipher, source, &file)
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
