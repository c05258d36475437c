//! The record from which `cargo xtask all` draws its matrix.

use std::fs::File;
use std::io::Write;

use bitlane::Backend;

use crate::Algorithm;

/// Notes that `check` has passed, in the file that `BITLANE_COVERAGE` names, if any.
pub fn record(check: &str, algorithm: &Algorithm, backend: Backend) {
    if let Some(path) = std::env::var_os("BITLANE_COVERAGE") {
        let line = format!(
            "{check} {} {backend} {}\n",
            std::env::consts::ARCH,
            algorithm.label()
        );
        let mut file = File::options()
            .append(true)
            .create(true)
            .open(path)
            .unwrap();
        // One write, since other threads and programs append too.
        file.write_all(line.as_bytes()).unwrap();
    }
}
