//! What holds for every key object. `KeyObject` asserts its traits.

use bitlane_tests::probe::exercise::{self, Extent, Marks};
use bitlane_tests::{Algorithm, Family, noise};

use crate::harness::{assert_bytes, each_algorithm, each_backend};

/// Two keys that differ in every bit.
fn two_keys(algorithm: &Algorithm) -> [Vec<u8>; 2] {
    let key = algorithm.input_from(0, 0, noise(1)).key;
    [key.iter().map(|byte| !byte).collect(), key]
}

#[test]
fn a_wrong_key_length_is_an_error() {
    each_algorithm(|algorithm| {
        for len in 0..=2 * algorithm.key_len + 1 {
            let accepted = (algorithm.new_from_slice)(&vec![7; len]).is_ok();
            assert_eq!(accepted, len == algorithm.key_len, "{len} bytes");
        }
    });
}

#[test]
fn debug_does_not_depend_on_the_key() {
    each_backend(|algorithm, backend| {
        let [one, other] = two_keys(algorithm).map(|key| {
            let keyed = algorithm.keyed(&key, backend);
            format!("{0:?} {0:#?}", keyed.debug())
        });
        assert_eq!(one, other);
    });
}

#[test]
fn a_clone_outlives_its_original_on_another_thread() {
    each_backend(|algorithm, backend| {
        let input = algorithm.input(5, 19);
        let clone = algorithm.keyed(&input.key, backend).duplicate();
        assert_eq!(clone.backend(), backend);
        let output = std::thread::scope(|scope| scope.spawn(|| clone.encrypt(&input)).join());
        assert_bytes(&output.unwrap(), &(algorithm.reference)(&input));
    });
}

#[test]
fn key_objects_are_small() {
    each_algorithm(|algorithm| {
        let size = algorithm.layout.size();
        let Family { keys, max_size, .. } = algorithm.family;
        assert!(size <= keys * max_size, "{size} bytes");
    });
}

/// `cargo xtask stack` runs the same without optimisation, where frames are largest.
#[test]
fn everything_fits_a_small_stack() {
    exercise::everything(Marks::NONE, Extent::Whole);
}
