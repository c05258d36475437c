//! Keeps a run from passing on fewer backends than it was meant to cover.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::LazyLock;

use bitlane::Backend;

use crate::{ALGORITHMS, Algorithm, EVERY_BACKEND};

/// Whether the generic checks cover `backend`. `BITLANE_ONLY` may name the only ones that they do,
/// which spares an emulator what another run has covered.
pub fn is_checked(backend: Backend) -> bool {
    static ONLY: LazyLock<Vec<Backend>> = LazyLock::new(|| {
        let Ok(names) = std::env::var("BITLANE_ONLY") else {
            return EVERY_BACKEND.to_vec();
        };
        let find = |name| Backend::available().find(|backend| backend.to_string() == name);
        let only: Option<Vec<_>> = names.split(' ').map(find).collect();
        only.expect("BITLANE_ONLY must name available backends")
    });
    ONLY.contains(&backend)
}

/// The algorithms that the generic checks cover. `BITLANE_NAMED` may list parts of their names.
/// A part with `$` after it must end the name.
pub fn checked_algorithms() -> impl Iterator<Item = &'static Algorithm> {
    let parts = std::env::var("BITLANE_NAMED").unwrap_or_default();
    ALGORITHMS.iter().filter(move |a| {
        parts
            .split(' ')
            .any(|part| format!("{}$", a.name).contains(part))
    })
}

impl Algorithm {
    /// The backends that it must offer on this processor, fastest first.
    pub fn backends(&self) -> impl Iterator<Item = Backend> {
        let promised = self.family.backends.iter().copied();
        promised
            .filter(|&backend| Backend::available().any(|other| other == backend))
            .filter(|&backend| !(self.family.carryless && lacks_carryless(backend)))
            .filter(|&backend| {
                backend != Backend::Neon || self.family.neon_on_arm32 || !cfg!(target_arch = "arm")
            })
    }
}

/// Every checked algorithm, with each of its checked backends.
pub fn subjects() -> impl Iterator<Item = (&'static Algorithm, Backend)> {
    checked_algorithms()
        .flat_map(|algorithm| {
            algorithm
                .backends()
                .map(move |backend| (algorithm, backend))
        })
        .filter(|&(_, backend)| is_checked(backend))
}

/// Whether the processor lacks the carry-less multiplication that goes with `backend`.
pub fn lacks_carryless(backend: Backend) -> bool {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::AesNi | Backend::AesNiAvx2 => !is_x86_feature_detected!("pclmulqdq"),
        #[cfg(target_arch = "x86_64")]
        Backend::Vaes => !is_x86_feature_detected!("vpclmulqdq"),
        _ => false,
    }
}

/// Says which backends run here, and panics if `BITLANE_BACKENDS` names any other set.
pub fn assert_backends() {
    let names = |backends: &mut dyn Iterator<Item = Backend>| -> BTreeSet<String> {
        backends.map(|backend| backend.to_string()).collect()
    };
    let available = names(&mut Backend::available());
    let known = names(&mut EVERY_BACKEND.iter().copied());
    let run = names(&mut Backend::available().filter(|&backend| is_checked(backend)));
    let skipped = &known - &run;
    // Not `eprintln!`, which the test harness would hide.
    let mut report = format!("backends run: {run:?}; skipped: {skipped:?}\n");
    for backend in Backend::available().filter(|&backend| lacks_carryless(backend)) {
        report += &format!("GCM skips {backend}, for want of carry-less multiplication\n");
    }
    std::io::stderr().write_all(report.as_bytes()).unwrap();

    assert!(available.is_subset(&known), "the catalog lacks a backend");
    assert!(available.contains("portable"));
    if std::env::var_os("BITLANE_NAMED").is_some() {
        assert!(checked_algorithms().next().is_some(), "no such algorithm");
        for algorithm in checked_algorithms() {
            let runs = algorithm.backends().any(is_checked);
            assert!(runs, "{algorithm} was named, but has no backend to check");
        }
    }
    if let Ok(expected) = std::env::var("BITLANE_BACKENDS") {
        let expected = expected.split_whitespace().map(String::from).collect();
        assert_eq!(available, expected, "available (left) and expected (right)");
    }
}
