//! Runs every example as a user would.

use std::path::Path;
use std::process::Command;

use crate::command::{Run, cargo, program, target_dir};
use crate::{Result, files};

/// With the flags and features of the build that memcheck runs, which spares another.
const BUILD: &str =
    "build --release --package bitlane --features aead-05,arrayvec,cipher-04,std --examples";

fn example(name: &str) -> Command {
    program(
        target_dir()
            .join("bitlane_memcheck/release/examples")
            .join(name),
    )
}

pub fn run() -> Result {
    cargo(BUILD).cfg(&["bitlane_memcheck"]).run()?;
    for name in ["quickstart", "gateway", "sensor_frame"] {
        example(name).run()?;
    }
    // With the bytes of a nonce, and of a whole chunk or segment in the message.
    for (name, nonce, chunk) in [("chunked_file", 10, 64 << 10), ("encrypt_file", 8, 2032)] {
        let folder = target_dir().join("examples").join(name);
        files::empty(&folder)?;
        example(name)
            .current_dir(&folder)
            .words("keygen key")
            .run()?;
        for len in [0, 1, chunk, 2 * chunk + 1, 20 << 20] {
            round_trip(name, &folder, len, nonce + chunk + 16)?;
        }
    }
    Ok(())
}

/// `boundary` is where the first chunk ends in the encrypted file.
fn round_trip(name: &str, folder: &Path, len: usize, boundary: usize) -> Result {
    let tool = |words| example(name).current_dir(folder).words(words).capture();
    let message: Vec<u8> = (0..len).map(|i| (i % 251) as u8).collect();
    files::write(&folder.join("plain"), &message)?;
    let succeeded = tool("encrypt key plain sealed")?.status.success()
        && tool("decrypt key sealed opened")?.status.success();
    if !succeeded || files::read_bytes(&folder.join("opened"))? != message {
        return Err(format!("{name} did not give {len} bytes back"));
    }

    let sealed = files::read_bytes(&folder.join("sealed"))?;
    let mut changed = sealed.clone();
    changed[sealed.len() / 2] ^= 1;
    let cut = |len: usize| sealed[..len.min(sealed.len() - 1)].to_vec();
    for forged in [changed, cut(3), cut(boundary), [&sealed[..], &[0]].concat()] {
        files::write(&folder.join("forged"), forged)?;
        if tool("decrypt key forged accepted")?.status.code() != Some(1)
            || folder.join("accepted").exists()
        {
            return Err(format!(
                "{name} did not refuse a damaged file of {len} bytes"
            ));
        }
    }
    Ok(())
}
