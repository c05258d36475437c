//! Encrypts and decrypts a file of any size with COLM127, in constant memory.
//!
//! ```sh
//! alias run='cargo run --release --features std --example encrypt_file --'
//! run keygen KEY
//! run encrypt KEY INPUT OUTPUT
//! run decrypt KEY INPUT OUTPUT
//! ```
//!
//! No file is ever replaced, and OUTPUT appears only when it is complete. `-` means standard input or
//! output. A decryption to `-` passes on each segment once it is verified, so only the exit status
//! tells whether that was the whole file.
//!
//! An encrypted file is a random 8-byte nonce and then the wire bytes. Such nonces start to repeat
//! around 2^32 files under one key.

mod file_tool;

use bitlane::aead::Generate;
use bitlane::colm::{Colm127, Nonce, Reader, Writer};
use std::fs::File;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    file_tool::main(encrypt, decrypt)
}

fn encrypt(cipher: Colm127, mut input: &File, mut output: &File) -> io::Result<()> {
    let nonce = Nonce::generate();
    output.write_all(&nonce)?;
    let mut writer = Writer::new(cipher.sealer(&nonce, b""), output);
    io::copy(&mut input, &mut writer)?;
    writer.finish().map(drop)
}

fn decrypt(cipher: Colm127, input: &File, mut output: &File) -> io::Result<()> {
    let mut nonce = Nonce::default();
    file_tool::read_nonce(input, &mut nonce)?;
    let mut reader = Reader::new(cipher.opener(&nonce, b""), input);
    io::copy(&mut reader, &mut output).map(drop)
}
