//! Which backend runs.

use bitlane_tests::{EVERY_BACKEND, run::expected};

use crate::harness::each_algorithm;

#[test]
fn the_expected_backends_are_available() {
    expected::assert_backends();
}

#[test]
fn new_takes_the_fastest() {
    each_algorithm(|algorithm| {
        let key = algorithm.input(0, 0).key;
        let fastest = algorithm.backends().next().unwrap();
        assert_eq!((algorithm.new)(&key).backend(), fastest);
        assert_eq!((algorithm.new_from_slice)(&key).unwrap().backend(), fastest);
    });
}

#[test]
fn with_backend_gives_that_backend_or_none() {
    each_algorithm(|algorithm| {
        let key = algorithm.input(0, 0).key;
        for &backend in EVERY_BACKEND {
            let given = (algorithm.with_backend)(&key, backend).map(|keyed| keyed.backend());
            let promised = algorithm.backends().find(|&other| other == backend);
            assert_eq!(given, promised, "asked for {backend}");
        }
    });
}
