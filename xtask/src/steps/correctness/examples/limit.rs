//! The quickstart's limit on its input, with 1 GB of address space.

use std::fs::File;
use std::process::Output;

use super::sandbox::{Sandbox, refused, succeeded, text};
use super::{Case, ensure};
use crate::Result;

const LIMIT: u64 = 256 << 20;
const STATED: &str = "256 MiB";

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    ("states its limit", states),
    ("takes a file at the limit", |sandbox| takes(sandbox, "\"$0\" file")),
    ("takes as much from -", |sandbox| takes(sandbox, "cat file | \"$0\" -")),
    ("refuses one byte more", |sandbox| refuses(sandbox, LIMIT + 1, "\"$0\" file")),
    ("refuses 400 MB", |sandbox| refuses(sandbox, 400_000_000, "\"$0\" file")),
    ("refuses a pipe with more", |sandbox| refuses(sandbox, LIMIT + 1, "cat file | \"$0\" /dev/stdin")),
    ("refuses an endless device", |sandbox| refuses(sandbox, 0, "\"$0\" /dev/zero")),
];

fn states(sandbox: &Sandbox) -> Result {
    let help = succeeded(sandbox.run("--help")?)?;
    let is_stated = String::from_utf8_lossy(&help).contains(STATED);
    ensure(is_stated, "--help names no limit")
}

fn takes(sandbox: &Sandbox, line: &str) -> Result {
    let report = succeeded(capped(sandbox, LIMIT, line)?)?;
    let report = String::from_utf8_lossy(&report);
    ensure(report.contains(&format!("sealed {LIMIT} bytes")), report)
}

fn refuses(sandbox: &Sandbox, len: u64, line: &str) -> Result {
    refused(&capped(sandbox, len, line)?, STATED)
}

/// Runs a line of the shell beside a sparse `file` of `len` bytes.
fn capped(sandbox: &Sandbox, len: u64, line: &str) -> Result<Output> {
    let file = File::create(sandbox.path("file"));
    file.and_then(|file| file.set_len(len)).map_err(text)?;
    sandbox.shell(&format!("ulimit -v {} && {line}", 1_000_000_000 / 1024))
}
