//! The file examples open what they wrote, today or in a release, and nothing else.

use super::sandbox::{Sandbox, refused, succeeded};
use super::{Case, ensure, message};
use crate::Result;
use crate::plumbing::command::root;
use crate::plumbing::files;

pub const CASES: &[Case] = &[
    ("opens its files, unless they are damaged", round_trips),
    ("opens the stored files", stored),
];

/// The bytes before the first chunk or segment, and those of a whole one in the message.
fn layout(sandbox: &Sandbox) -> (usize, usize) {
    match sandbox.example {
        "backup" => (56, 16 << 10),
        "chunked_file" => (10, 64 << 10),
        _ => (8, 2032),
    }
}

fn round_trips(sandbox: &Sandbox) -> Result {
    let (header, chunk) = layout(sandbox);
    succeeded(sandbox.run("keygen key")?)?;
    for len in [0, 1, chunk, 2 * chunk + 1, 20 << 20] {
        sandbox.write("plain", message(len))?;
        succeeded(sandbox.run(&format!("encrypt key plain {len}.sealed"))?)?;
        opens(sandbox, len, "")?;

        let sealed = sandbox.read(&format!("{len}.sealed"))?;
        let mut changed = sealed.clone();
        changed[sealed.len() / 2] ^= 1;
        let cut = |len: usize| sealed[..len.min(sealed.len() - 1)].to_vec();
        let (first_chunk, extended) = (cut(header + chunk + 16), [&sealed[..], &[0]].concat());
        for forged in [changed, cut(3), first_chunk, extended] {
            sandbox.write("forged", forged)?;
            sandbox
                .leaves_nothing(|| refused(&sandbox.run("decrypt key forged out")?, "forged"))?;
        }
    }
    Ok(())
}

fn stored(sandbox: &Sandbox) -> Result {
    stored_in(sandbox, sandbox.example, "")
}

/// Opens the files in a folder of `tests/stored/v1`, with these options.
pub fn stored_in(sandbox: &Sandbox, folder: &str, options: &str) -> Result {
    let folder = root().join("tests/stored/v1").join(folder);
    let copy = |name: &str| sandbox.write(name, files::read_bytes(&folder.join(name))?);
    let (_, chunk) = layout(sandbox);
    copy("key")?;
    for len in [0, chunk, 2 * chunk + 100] {
        copy(&format!("{len}.sealed"))?;
        opens(sandbox, len, options)?;
    }
    Ok(())
}

/// Checks that `LEN.sealed` decrypts to the message of that length.
fn opens(sandbox: &Sandbox, len: usize, options: &str) -> Result {
    succeeded(sandbox.run(&format!("decrypt {options} key {len}.sealed {len}.opened"))?)?;
    ensure(
        sandbox.read(&format!("{len}.opened"))? == message(len),
        format!("{len} bytes came back changed"),
    )
}
