//! Loops and files that the checks share.

pub use bitlane_tests::assertions::*;

use bitlane::Backend;
use bitlane_tests::run::expected::checked_algorithms;
use bitlane_tests::{ALGORITHMS, Algorithm};

pub fn each_algorithm(mut check: impl FnMut(&Algorithm)) {
    for algorithm in checked_algorithms() {
        if checked_backends(algorithm).next().is_some() {
            about(algorithm, || check(algorithm));
        }
    }
}

pub fn each_backend(mut check: impl FnMut(&Algorithm, Backend)) {
    each_algorithm(|algorithm| {
        for backend in checked_backends(algorithm) {
            about(backend, || check(algorithm, backend));
        }
    });
}

/// The types whose vectors go by `name`.
pub fn named(name: &str) -> Vec<&'static Algorithm> {
    let found: Vec<_> = ALGORITHMS.iter().filter(|a| a.name == name).collect();
    assert!(!found.is_empty(), "no algorithm is called {name}");
    found
}

/// One of other people's vector files.
pub fn published(file: &str) -> String {
    let folder = std::env::var_os("BITLANE_VECTORS").expect("BITLANE_VECTORS is not set");
    std::fs::read_to_string(std::path::Path::new(&folder).join(file)).unwrap()
}

/// The words of each line of a file under `vectors/`.
pub fn records(file: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = file
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_whitespace().collect())
}
