//! The command line that `backup`, `chunked_file` and `encrypt_file` share.
//!
//! `-` is the standard output for OUTPUT and for the KEY of `keygen`. It is the standard input for
//! INPUT or for any other KEY, but not for both at once.

mod draft;
mod output;

use bitlane::aead::{Generate, Key, KeyInit};
use output::Output;
use same_file::Handle;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use zeroize::{Zeroize, Zeroizing};

const NAME: &str = env!("CARGO_CRATE_NAME");

/// Encrypts or decrypts one file into another.
pub trait Step<C>: FnOnce(C, &File, &File) -> io::Result<()> {}

impl<C, F: FnOnce(C, &File, &File) -> io::Result<()>> Step<C> for F {}

/// All of a tool that has no options.
pub fn main<C: KeyInit>(encrypt: impl Step<C>, decrypt: impl Step<C>) -> ExitCode {
    exit(run(
        std::env::args_os().skip(1).collect(),
        "",
        encrypt,
        decrypt,
    ))
}

/// Runs the command in `arguments`. The tool has taken its own options out, and `options` explains them.
pub fn run<C: KeyInit>(
    arguments: Vec<OsString>,
    options: &str,
    encrypt: impl Step<C>,
    decrypt: impl Step<C>,
) -> io::Result<()> {
    let arguments: Vec<PathBuf> = arguments.into_iter().map(Into::into).collect();
    let command = arguments.first().and_then(|command| command.to_str());
    match (command, &arguments[..]) {
        (Some("keygen"), [_, key]) => keygen::<C>(key).map_err(about(key)),
        (Some("encrypt"), [_, key, input, output]) => convert(encrypt, key, input, output),
        (Some("decrypt"), [_, key, input, output]) => convert(decrypt, key, input, output),
        _ => Err(io::Error::other(format!(
            "usage: {NAME} keygen KEY | encrypt KEY INPUT OUTPUT | decrypt KEY INPUT OUTPUT\n\
             No file is replaced. - means standard input or output.{options}"
        ))),
    }
}

/// Reports an error, and gives the exit status.
pub fn exit(result: io::Result<()>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    // A reader that left early, like `head`, needs no message. The output is still incomplete.
    if error.kind() != ErrorKind::BrokenPipe {
        // `eprintln!` would panic if the standard error is closed too.
        let _ = writeln!(io::stderr(), "{NAME}: {error}");
    }
    ExitCode::FAILURE
}

/// Reads the nonce that an encrypted file starts with.
pub fn read_nonce(mut input: &File, nonce: &mut [u8]) -> io::Result<()> {
    input.read_exact(nonce).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::other("too short for an encrypted file"),
        _ => error,
    })
}

fn keygen<C: KeyInit>(path: &Path) -> io::Result<()> {
    let output = Output::create(path)?;
    if output.file().is_terminal() {
        return Err(io::Error::other("will not show a key on a terminal"));
    }
    let mut key = Key::<C>::generate();
    let written = output.file().write_all(&key);
    key.as_mut_slice().zeroize();
    written.and_then(|()| output.finish())
}

fn convert<C: KeyInit>(
    step: impl Step<C>,
    key: &Path,
    input: &Path,
    output: &Path,
) -> io::Result<()> {
    if is_standard_stream(key) && is_standard_stream(input) {
        return Err(io::Error::other("KEY and INPUT cannot both be -"));
    }
    let sink = Output::create(output).map_err(about(output))?;
    let key_file = open(key, &sink).map_err(about(key))?;
    let source = open(input, &sink).map_err(about(input))?;
    let cipher = read_key(key_file.as_file()).map_err(about(key))?;
    step(cipher, source.as_file(), sink.file()).map_err(|error| {
        let message = format!("{} to {}: {error}", input.display(), output.display());
        io::Error::new(error.kind(), message)
    })?;
    sink.finish().map_err(about(output))
}

/// Opens a file to read, which `output` must not write to.
fn open(path: &Path, output: &Output) -> io::Result<Handle> {
    let source = match is_standard_stream(path) {
        true => Handle::stdin()?,
        false => Handle::from_path(path)?,
    };
    match output.writes_to(&source) {
        true => Err(io::Error::other("is also the standard output")),
        false => Ok(source),
    }
}

fn read_key<C: KeyInit>(file: &File) -> io::Result<C> {
    // One byte more shows that the file is too long.
    let most = C::key_size() + 1;
    let mut key = Zeroizing::new(Vec::with_capacity(most));
    file.take(most as u64).read_to_end(&mut key)?;
    C::new_from_slice(&key)
        .map_err(|_| io::Error::other(format!("a key has {} bytes", C::key_size())))
}

fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
