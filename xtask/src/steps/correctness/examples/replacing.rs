//! The file examples replace nothing, and keep what they make private.

use std::io::Write;
use std::os::unix::fs::MetadataExt;

use super::sandbox::{LONG, Sandbox, refused, succeeded, text};
use super::{Case, ensure};
use crate::Result;

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    ("keeps its key", |sandbox| keeps(sandbox, "key", "true")),
    ("keeps its input", |sandbox| keeps(sandbox, "plain", "true")),
    ("keeps a file", |sandbox| keeps(sandbox, "out", "echo precious >out")),
    ("keeps a FIFO", |sandbox| keeps(sandbox, "out", "mkfifo out")),
    ("keeps a symbolic link", |sandbox| keeps(sandbox, "out", "ln -s plain out")),
    ("keeps a dangling link", |sandbox| keeps(sandbox, "out", "ln -s nowhere out")),
    ("keeps a hard link", |sandbox| keeps(sandbox, "out", "ln key out")),
    ("keeps a file that appears midway", appears_midway),
    ("refuses a bad OUTPUT before it reads", refuses_early),
    ("makes files that only their owner can read", private),
];

/// Every command refuses `name` as its output, after the shell has run `setup`.
fn keeps(sandbox: &Sandbox, name: &str, setup: &str) -> Result {
    sandbox.prepare(100)?;
    succeeded(sandbox.shell(setup)?)?;
    let state = || -> Result<_> {
        let metadata = sandbox.path(name).symlink_metadata().map_err(text)?;
        let contents = metadata.is_file().then(|| sandbox.read(name)).transpose()?;
        let others = (sandbox.read("key")?, sandbox.read("plain")?);
        Ok((metadata.ino(), metadata.mode(), contents, others))
    };
    let before = state()?;
    for words in ["encrypt key plain", "decrypt key sealed", "keygen"] {
        sandbox.leaves_nothing(|| {
            let output = sandbox.run(&format!("{words} {name}"))?;
            ensure(state()? == before, format!("`{words}` replaced it"))?;
            refused(&output, "exists")
        })?;
    }
    Ok(())
}

fn appears_midway(sandbox: &Sandbox) -> Result {
    sandbox.prepare(LONG)?;
    let sealed = sandbox.read("sealed")?;
    sandbox.write("other", "precious")?;
    sandbox.leaves_nothing(|| {
        let rename = |from, to| std::fs::rename(sandbox.path(from), sandbox.path(to)).map_err(text);
        let child = sandbox.start("decrypt key /dev/stdin out", &sealed)?;
        rename("other", "out")?;
        let output = child.wait_with_output().map_err(text)?;
        rename("out", "other")?;
        ensure(sandbox.read("other")? == b"precious", "it was replaced")?;
        refused(&output, "exists")
    })
}

fn refuses_early(sandbox: &Sandbox) -> Result {
    sandbox.prepare(LONG)?;
    let plain = sandbox.read("plain")?;
    for name in [
        "sealed",
        ".",
        "missing/out",
        "out/",
        "out/.",
        &"x".repeat(300),
    ] {
        let mut command = sandbox.command("encrypt key /dev/stdin");
        let mut child = command.arg(name).spawn().map_err(text)?;
        let written = child.stdin.take().ok_or("no pipe")?.write_all(&plain);
        let output = child.wait_with_output().map_err(text)?;
        ensure(written.is_err(), format!("it read all input for {name}"))?;
        refused(&output, name)?;
    }
    Ok(())
}

fn private(sandbox: &Sandbox) -> Result {
    succeeded(sandbox.shell(
        r#"umask 0 && echo text >plain && mkdir sub && "$0" keygen key &&
        "$0" encrypt key plain sealed && "$0" decrypt key sealed sub/opened"#,
    )?)?;
    for name in ["key", "sealed", "sub/opened"] {
        let mode = sandbox.path(name).metadata().map_err(text)?.mode() & 0o7777;
        ensure(mode == 0o600, format!("{name} has the mode {mode:o}"))?;
    }
    Ok(())
}
