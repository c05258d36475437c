//! On Linux, a file example that does not finish leaves no file.

use super::Case;
use super::sandbox::{LONG, Sandbox, refused, text};
use crate::Result;

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    ("leaves nothing if killed while encrypting", |sandbox| killed(sandbox, "encrypt", "plain")),
    ("leaves nothing if killed while decrypting", |sandbox| killed(sandbox, "decrypt", "sealed")),
    ("leaves nothing if it cannot write a key", |sandbox| cannot_write(sandbox, "keygen")),
    ("leaves nothing if it cannot write OUTPUT", |sandbox| cannot_write(sandbox, "decrypt key sealed")),
];

fn killed(sandbox: &Sandbox, command: &str, input: &str) -> Result {
    sandbox.prepare(LONG)?;
    let input = sandbox.read(input)?;
    sandbox.leaves_nothing(|| {
        let words = format!("{command} key /dev/stdin out");
        let mut child = sandbox.start(&words, &input[..LONG / 2])?;
        child.kill().and(child.wait()).map(drop).map_err(text)
    })
}

fn cannot_write(sandbox: &Sandbox, words: &str) -> Result {
    sandbox.prepare(100)?;
    // With the signal ignored, a write past the limit fails as on a full disk.
    let line = format!("trap '' XFSZ; ulimit -f 0; \"$0\" {words} out");
    sandbox.leaves_nothing(|| refused(&sandbox.shell(&line)?, "too large"))
}
