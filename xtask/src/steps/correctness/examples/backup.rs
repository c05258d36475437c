//! What only `backup` does: suites, contexts, ranges and threads.

use super::formats::stored_in;
use super::sandbox::{LONG, Sandbox, refused, succeeded, text};
use super::{Case, ensure, message};
use crate::Result;

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    ("opens the stored files of Cobblestone128", |sandbox| stored(sandbox, "cobblestone128")),
    ("opens the stored files of Cobblestone256", |sandbox| stored(sandbox, "cobblestone256")),
    ("names the cause of a failure", causes),
    ("decrypts any range", ranges),
    ("decrypts a range beside damage, but none across it", damaged_ranges),
    ("opens on any number of threads what another number sealed", threads),
    ("refuses options that it cannot follow", bad_options),
];

const CHUNK: usize = 16 << 10;

/// Where a chunk starts in a sealed file.
const fn offset(chunk: usize) -> usize {
    56 + chunk * (CHUNK + 16)
}

fn stored(sandbox: &Sandbox, suite: &str) -> Result {
    let options = format!("--suite {suite} --context stored");
    stored_in(sandbox, &format!("backup_{suite}"), &options)
}

fn causes(sandbox: &Sandbox) -> Result {
    sandbox.prepare(3 * CHUNK)?;
    succeeded(sandbox.run("keygen other")?)?;
    let mut sealed = sandbox.read("sealed")?;
    sandbox.write("cut", &sealed[..offset(3)])?;
    sealed[offset(2)] ^= 1;
    sandbox.write("changed", sealed)?;
    for (words, cause) in [
        ("other sealed", "wrong key"),
        ("--context other key sealed", "wrong key, context"),
        ("--suite cobblestone256 key sealed", "context or suite"),
        ("key cut", "was cut short"),
        ("key changed", "chunk 2 is not authentic"),
    ] {
        sandbox
            .leaves_nothing(|| refused(&sandbox.run(&format!("decrypt {words} out"))?, cause))?;
    }
    Ok(())
}

fn range(sandbox: &Sandbox, start: usize, len: usize) -> Result<std::process::Output> {
    sandbox.run(&format!(
        "decrypt --offset {start} --length {len} key sealed -"
    ))
}

fn gives_range(sandbox: &Sandbox, start: usize, len: usize) -> Result {
    let expected = &message(LONG)[start.min(LONG)..(start + len).min(LONG)];
    let found = succeeded(range(sandbox, start, len)?)?;
    ensure(
        found == expected,
        format!("{len} bytes from {start} differ"),
    )
}

fn ranges(sandbox: &Sandbox) -> Result {
    sandbox.prepare(LONG)?;
    for start in [0, CHUNK - 1, CHUNK, LONG - 1, LONG, 2 * LONG] {
        for len in [0, 2, LONG / 2] {
            gives_range(sandbox, start, len)?;
        }
    }
    Ok(())
}

fn damaged_ranges(sandbox: &Sandbox) -> Result {
    sandbox.prepare(LONG)?;
    let mut sealed = sandbox.read("sealed")?;
    sealed[offset(50)] ^= 1;
    sandbox.write("sealed", &sealed[..offset(200)])?;
    gives_range(sandbox, 0, 50 * CHUNK)?;
    gives_range(sandbox, 51 * CHUNK, 149 * CHUNK)?;
    refused(&range(sandbox, 50 * CHUNK - 1, 2)?, "chunk 50")?;
    refused(&range(sandbox, 2 * LONG, 1)?, "cut short")
}

fn threads(sandbox: &Sandbox) -> Result {
    sandbox.prepare(LONG + 1)?;
    let on = |threads: usize, words: String| {
        let mut command = sandbox.command(&words);
        command.env("RAYON_NUM_THREADS", threads.to_string());
        succeeded(command.output().map_err(text)?)
    };
    for (sealing, opening) in [(1, 5), (5, 1)] {
        on(sealing, format!("encrypt key plain {sealing}"))?;
        let opened = on(opening, format!("decrypt key {sealing} -"))?;
        ensure(opened == message(LONG + 1), "the message came back changed")?;
    }
    Ok(())
}

fn bad_options(sandbox: &Sandbox) -> Result {
    sandbox.prepare(LONG)?;
    for (words, complaint) in [
        ("encrypt --offset 5 key plain out", "only decrypt"),
        ("encrypt --suite rot13 key plain out", "no suite"),
        ("encrypt --contxt typo key plain out", "usage"),
        ("decrypt --length -1 key sealed out", "--length"),
    ] {
        sandbox.leaves_nothing(|| refused(&sandbox.run(words)?, complaint))?;
    }
    Ok(())
}
