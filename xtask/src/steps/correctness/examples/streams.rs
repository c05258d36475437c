//! The file examples on their standard streams.

use std::fs::File;

use super::sandbox::{LONG, Sandbox, closed_pipe, refused, succeeded, text};
use super::{Case, ensure, message};
use crate::Result;

pub const CASES: &[Case] = &[
    ("takes - for INPUT and OUTPUT", input_and_output),
    ("takes - for KEY", key),
    ("refuses - for both KEY and INPUT", key_and_input),
    ("passes on only what is verified", damaged),
    ("refuses to append to its key or input", appending),
    ("fails quietly if its output is closed", closed_output),
    (
        "fails without a panic if its standard error is closed",
        closed_error,
    ),
    #[cfg(target_os = "linux")]
    ("shows no key on a terminal", terminal),
];

fn input_and_output(sandbox: &Sandbox) -> Result {
    sandbox.prepare(LONG)?;
    let plain = message(LONG);
    let sealed = succeeded(sandbox.feed("encrypt key - -", &plain)?)?;
    succeeded(sandbox.feed("decrypt key - opened", &sealed)?)?;
    let printed = succeeded(sandbox.run("decrypt key sealed -")?)?;
    let is_unchanged = sandbox.read("opened")? == plain && printed == plain;
    ensure(is_unchanged, "the message came back changed")
}

fn key(sandbox: &Sandbox) -> Result {
    let key = succeeded(sandbox.run("keygen -")?)?;
    sandbox.write("key", &key)?;
    sandbox.write("plain", message(100))?;
    succeeded(sandbox.feed("encrypt - plain sealed", &key)?)?;
    let opened = succeeded(sandbox.run("decrypt key sealed -")?)?;
    ensure(opened == message(100), "the message came back changed")
}

fn key_and_input(sandbox: &Sandbox) -> Result {
    sandbox.prepare(0)?;
    let key = sandbox.read("key")?;
    sandbox.leaves_nothing(|| refused(&sandbox.feed("encrypt - - out", &key)?, "both"))
}

fn damaged(sandbox: &Sandbox) -> Result {
    sandbox.prepare(LONG)?;
    let mut sealed = sandbox.read("sealed")?;
    sealed[LONG / 2] ^= 1;
    let output = sandbox.feed("decrypt key - -", &sealed)?;
    refused(&output, "authentic")?;
    ensure(
        message(LONG / 2).starts_with(&output.stdout),
        "it printed bytes from the damage on",
    )
}

fn appending(sandbox: &Sandbox) -> Result {
    sandbox.prepare(100)?;
    for name in ["key", "sealed"] {
        let before = sandbox.read(name)?;
        let file = File::options().append(true).open(sandbox.path(name));
        let mut command = sandbox.command("decrypt key sealed -");
        let output = command.stdout(file.map_err(text)?).output().map_err(text)?;
        refused(&output, "also the standard output")?;
        ensure(sandbox.read(name)? == before, format!("it changed {name}"))?;
    }
    Ok(())
}

fn closed_output(sandbox: &Sandbox) -> Result {
    sandbox.prepare(100)?;
    for words in ["keygen -", "encrypt key plain -", "decrypt key sealed -"] {
        let output = sandbox.command(words).stdout(closed_pipe()?).output();
        let output = output.map_err(text)?;
        refused(&output, "")?;
        ensure(output.stderr.is_empty(), format!("`{words}` complained"))?;
    }
    Ok(())
}

fn closed_error(sandbox: &Sandbox) -> Result {
    for words in ["", "encrypt missing missing out"] {
        let output = sandbox.command(words).stderr(closed_pipe()?).output();
        refused(&output.map_err(text)?, "")?;
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn terminal(sandbox: &Sandbox) -> Result {
    // Opening this device makes a new pseudoterminal.
    refused(&sandbox.shell("\"$0\" keygen - >/dev/ptmx")?, "terminal")
}
