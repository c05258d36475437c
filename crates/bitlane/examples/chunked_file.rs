//! Encrypts and decrypts a file of any size with Deoxys-II, in chunks that `aead-stream` numbers.
//!
//! ```sh
//! alias run='cargo run --release --example chunked_file --'
//! run keygen KEY
//! run encrypt KEY INPUT OUTPUT
//! run decrypt KEY INPUT OUTPUT
//! ```
//!
//! No file is ever replaced, and OUTPUT appears only when it is complete. `-` means standard input or
//! output. A decryption to `-` passes on each chunk once it is verified, so only the exit status
//! tells whether that was the whole file.
//!
//! An encrypted file is a random 10-byte nonce, and then each chunk of 64 KiB with its tag. The last
//! chunk is shorter, perhaps empty, and sealed as the last, so a file that was cut does not open. Such
//! nonces start to repeat around 2^40 files under one key, and chunks of two files could then be swapped.

mod file_tool;

use aead_stream::{DecryptorBE32, EncryptorBE32, StreamBE32};
use bitlane::aead::Generate;
use bitlane::deoxys::{DeoxysII256, Tag};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::process::ExitCode;
use zeroize::Zeroizing;

type Nonce = aead_stream::Nonce<DeoxysII256, StreamBE32<DeoxysII256>>;

const CHUNK: usize = 64 << 10;
const SEALED_CHUNK: usize = CHUNK + size_of::<Tag>();

fn main() -> ExitCode {
    file_tool::main(encrypt, decrypt)
}

fn encrypt(cipher: DeoxysII256, input: &File, mut output: &File) -> io::Result<()> {
    let nonce = Nonce::generate();
    output.write_all(&nonce)?;
    let too_long = |_| io::Error::other("more than 2^32 chunks");

    let mut stream = EncryptorBE32::from_aead(cipher, &nonce);
    let mut chunk = Zeroizing::new(Vec::with_capacity(SEALED_CHUNK));
    while read_whole(input, &mut chunk, CHUNK)? {
        stream
            .encrypt_next_in_place(b"", &mut *chunk)
            .map_err(too_long)?;
        output.write_all(&chunk)?;
    }
    stream
        .encrypt_last_in_place(b"", &mut *chunk)
        .map_err(too_long)?;
    output.write_all(&chunk)
}

fn decrypt(cipher: DeoxysII256, input: &File, mut output: &File) -> io::Result<()> {
    let mut nonce = Nonce::default();
    file_tool::read_nonce(input, &mut nonce)?;
    let forged = |_| io::Error::new(ErrorKind::InvalidData, "a chunk is not authentic");

    let mut stream = DecryptorBE32::from_aead(cipher, &nonce);
    let mut chunk = Zeroizing::new(Vec::with_capacity(SEALED_CHUNK));
    while read_whole(input, &mut chunk, SEALED_CHUNK)? {
        stream
            .decrypt_next_in_place(b"", &mut *chunk)
            .map_err(forged)?;
        output.write_all(&chunk)?;
    }
    stream
        .decrypt_last_in_place(b"", &mut *chunk)
        .map_err(forged)?;
    output.write_all(&chunk)
}

/// Replaces `chunk` with up to `len` bytes of `input`, and says whether there were that many.
fn read_whole(input: &File, chunk: &mut Vec<u8>, len: usize) -> io::Result<bool> {
    chunk.clear();
    Ok(input.take(len as u64).read_to_end(chunk)? == len)
}
