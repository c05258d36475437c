//! The examples that print a report, whatever becomes of their output.

use super::sandbox::{Sandbox, closed_pipe, succeeded, text};
use super::{Case, ensure};
use crate::Result;

pub const CASES: &[Case] = &[
    ("runs", runs),
    ("exits quietly if its output is closed", closed),
    #[cfg(target_os = "linux")]
    ("fails without a panic on a full disk", full),
];

fn runs(sandbox: &Sandbox) -> Result {
    let report = succeeded(sandbox.run("")?)?;
    eprint!("{}", String::from_utf8_lossy(&report));
    ensure(!report.is_empty(), "it printed nothing")
}

fn closed(sandbox: &Sandbox) -> Result {
    // Only the quickstart has arguments.
    for words in ["", "--help"] {
        let output = sandbox.command(words).stdout(closed_pipe()?).output();
        succeeded(output.map_err(text)?)?;
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn full(sandbox: &Sandbox) -> Result {
    use super::sandbox::refused;
    refused(&sandbox.shell("\"$0\" >/dev/full")?, "No space")?;
    refused(&sandbox.shell("\"$0\" >/dev/full 2>&1")?, "")
}
