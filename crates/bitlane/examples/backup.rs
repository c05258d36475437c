//! Encrypts a file or a pipe of any size on all cores, and decrypts all of it or any range.
//!
//! ```sh
//! alias run='cargo run --release --features rayon --example backup --'
//! run keygen KEY
//! tar -c photos | run encrypt --context photos.tar KEY - BACKUP
//! run decrypt --context photos.tar KEY BACKUP photos.tar
//! run decrypt --context photos.tar --offset 1000000 --length 512 KEY BACKUP -
//! ```
//!
//! No file is ever replaced, and OUTPUT appears only when it is complete. `-` means standard input or
//! output. A decryption to `-` passes on each chunk once it is verified, so only the exit status
//! tells whether that was the whole file. `RAYON_NUM_THREADS` limits the threads.

#[allow(dead_code, reason = "it also serves tools with a nonce and no options")]
mod file_tool;

use bitlane::chunked::{Chunked, Suite, suite};
use pico_args::Arguments;
use std::fs::File;
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::process::ExitCode;
use zeroize::Zeroizing;

const OPTIONS: &str = "
  --context TEXT   what the file is; decrypt needs the same
  --suite NAME     deoxys256, the default, or cobblestone128 or cobblestone256; give it to every command
  --offset BYTES   decrypt from here on; INPUT must be a file
  --length BYTES   decrypt at most so much";

fn main() -> ExitCode {
    let mut arguments = Arguments::from_env();
    let name = option::<String>(&mut arguments, "--suite");
    file_tool::exit(name.and_then(|name| match name.as_deref() {
        None | Some("deoxys256") => run::<suite::DeoxysII256>(arguments),
        Some("cobblestone128") => run::<suite::Aes128Gcm>(arguments),
        Some("cobblestone256") => run::<suite::Aes256Gcm>(arguments),
        Some(name) => Err(io::Error::other(format!(
            "no suite is named {name}{OPTIONS}"
        ))),
    }))
}

fn run<S: Suite>(mut arguments: Arguments) -> io::Result<()> {
    let context: String = option(&mut arguments, "--context")?.unwrap_or_default();
    let offset: Option<u64> = option(&mut arguments, "--offset")?;
    let length: Option<u64> = option(&mut arguments, "--length")?;

    let encrypt = |cipher: Chunked<S>, mut input: &File, output: &File| {
        if offset.or(length).is_some() {
            return Err(io::Error::other("only decrypt takes a range"));
        }
        let mut writer = cipher.parallel().writer(context.as_bytes(), output)?;
        // Unlike that of `io::copy`, this buffer is wiped.
        let mut buffer = Zeroizing::new(vec![0; 128 << 10]);
        while let len @ 1.. = input.read(&mut buffer)? {
            writer.write_all(&buffer[..len])?;
        }
        writer.finish().map(drop)
    };
    let decrypt = |cipher: Chunked<S>, input: &File, mut output: &File| {
        let mut reader = cipher.parallel().reader(context.as_bytes(), input)?;
        if let Some(offset) = offset {
            reader.seek(SeekFrom::Start(offset))?;
        }
        let mut range = reader.take(length.unwrap_or(u64::MAX));
        while let verified @ [_, ..] = range.fill_buf()? {
            let len = output.write_all(verified).map(|()| verified.len())?;
            range.consume(len);
        }
        Ok(())
    };
    file_tool::run(arguments.finish(), OPTIONS, encrypt, decrypt)
}

fn option<T>(arguments: &mut Arguments, name: &'static str) -> io::Result<Option<T>>
where
    T: std::str::FromStr<Err: std::fmt::Display>,
{
    let value = arguments.opt_value_from_str(name);
    value.map_err(|error| io::Error::other(format!("{name}: {error}")))
}
