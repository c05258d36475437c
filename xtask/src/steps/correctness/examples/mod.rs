//! Runs every example as a user would.
//!
//! `BITLANE_EXAMPLES` may name a folder of examples that are already built, such as those of a release.

mod backup;
mod formats;
#[cfg(target_os = "linux")]
mod leftovers;
#[cfg(target_os = "linux")]
mod limit;
mod printing;
#[cfg(unix)]
mod replacing;
mod sandbox;
mod streams;

use std::env;
use std::path::PathBuf;

use crate::Result;
use crate::plumbing::command::{Run, cargo, program, root, target_dir};
use sandbox::Sandbox;

/// With the flags of the build that memcheck runs, and its features for each cipher, which spares another.
const BUILD: &str =
    "build --release --package bitlane --features aead-05,arrayvec,cipher-04,rayon --examples";

const FILE_TOOLS: &[&str] = &["backup", "chunked_file", "encrypt_file"];
const PRINTERS: &[&str] = &["quickstart", "gateway", "sensor_frame"];

/// What must hold, and its check.
type Case = (&'static str, fn(&Sandbox) -> Result);

const GROUPS: &[(&[&str], &[Case])] = &[
    (PRINTERS, printing::CASES),
    (FILE_TOOLS, formats::CASES),
    (FILE_TOOLS, streams::CASES),
    (&["backup"], backup::CASES),
    #[cfg(unix)]
    (FILE_TOOLS, replacing::CASES),
    #[cfg(target_os = "linux")]
    (FILE_TOOLS, leftovers::CASES),
    #[cfg(target_os = "linux")]
    (&["quickstart"], limit::CASES),
];

/// The folder of the examples, which are built first unless they are given.
fn built() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("BITLANE_EXAMPLES") {
        return Ok(root().join(folder));
    }
    cargo(BUILD).cfg(&["bitlane_memcheck"]).run()?;
    Ok(target_dir().join("bitlane_memcheck/release/examples"))
}

/// Has a script pass files between `backup` and Python's `cryptography`.
pub fn against_python() -> Result {
    let backup = built()?.join("backup");
    program("python3")
        .arg("tests/python/exchange.py")
        .arg(backup)
        .run()
}

pub fn run() -> Result {
    let built = built()?;
    let mut failures = 0;
    for &(examples, cases) in GROUPS {
        for example in examples {
            for (claim, check) in cases {
                match Sandbox::new(&built, example).and_then(|sandbox| check(&sandbox)) {
                    Ok(()) => eprintln!("ok      {example} {claim}"),
                    Err(error) => {
                        eprintln!("FAILED  {example} {claim}: {error}");
                        failures += 1;
                    }
                }
            }
        }
    }
    if !cfg!(unix) {
        eprintln!("skipped, since they need Unix: the checks that nothing is replaced");
    }
    if !cfg!(target_os = "linux") {
        eprintln!("skipped, since they need Linux: the checks of leftovers and of memory");
    }
    ensure(failures == 0, format!("{failures} checks failed"))
}

fn ensure(holds: bool, otherwise: impl Into<String>) -> Result {
    holds.then_some(()).ok_or_else(|| otherwise.into())
}

/// The plaintext of every check, and of the stored files.
fn message(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}
