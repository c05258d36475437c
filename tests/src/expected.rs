//! Keeps a run from passing on fewer backends than it was meant to cover.

use std::collections::BTreeSet;
use std::io::Write;

use bitlane::Backend;

use crate::EVERY_BACKEND;

/// Says which backends run here, and panics if `BITLANE_BACKENDS` names any other set.
pub fn assert_backends() {
    let names = |backends: &mut dyn Iterator<Item = Backend>| -> BTreeSet<String> {
        backends.map(|backend| backend.to_string()).collect()
    };
    let available = names(&mut Backend::available());
    let known = names(&mut EVERY_BACKEND.iter().copied());
    let skipped = &known - &available;
    // Not `eprintln!`, which the test harness would hide.
    let report = format!("backends run: {available:?}; skipped: {skipped:?}\n");
    std::io::stderr().write_all(report.as_bytes()).unwrap();

    assert!(available.is_subset(&known), "the catalog lacks a backend");
    assert!(available.contains("portable"));
    if let Ok(expected) = std::env::var("BITLANE_BACKENDS") {
        let expected = expected.split_whitespace().map(String::from).collect();
        assert_eq!(available, expected, "available (left) and expected (right)");
    }
}
