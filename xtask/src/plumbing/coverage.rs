//! What each step has shown, in a file for each. A line is a check, a processor, a backend and an
//! algorithm, and is written only after that check has passed there.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::Result;
use crate::plumbing::command::target_dir;
use crate::plumbing::files;

static FILE: OnceLock<PathBuf> = OnceLock::new();

fn folder() -> PathBuf {
    target_dir().join("coverage")
}

/// The file of the step that is running. Test programs append to it too.
pub fn file() -> Option<&'static PathBuf> {
    FILE.get()
}

/// Notes that `check` has passed on a processor that has only portable code.
pub fn record(check: &str, processor: &str, algorithm: &str) -> Result {
    record_on(check, processor, "portable", algorithm)
}

pub fn record_on(check: &str, processor: &str, backend: &str, algorithm: &str) -> Result {
    let file = File::options()
        .append(true)
        .open(file().ok_or("no step is running")?);
    let written =
        file.and_then(|mut file| writeln!(file, "{check} {processor} {backend} {algorithm}"));
    written.map_err(|error| error.to_string())
}

/// Runs a step. Its lines count only if all of it passes.
pub fn keep_if_passed(step: &str, check: fn() -> Result) -> Result {
    let passed = folder().join(step).with_extension("passed");
    let running = FILE.get_or_init(|| passed.with_extension("running"));
    // There may be none.
    _ = fs::remove_file(&passed);
    files::write(running, "")?;
    check()?;
    fs::rename(running, passed).map_err(|error| error.to_string())
}

pub fn forget() -> Result {
    files::empty(&folder())
}

/// The lines of every step that has passed.
pub fn passed() -> Result<String> {
    let steps = [crate::CI, crate::SLOW].concat();
    let files = steps
        .iter()
        .map(|step| folder().join(step.0).with_extension("passed"));
    files
        .filter(|file| file.exists())
        .map(|file| files::read(&file))
        .collect()
}
