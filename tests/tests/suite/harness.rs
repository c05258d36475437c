//! Loops and assertions that the checks share.

use std::fmt::Display;

use bitlane::Backend;
use bitlane_tests::adapter::aead::{Aead, Route};
use bitlane_tests::adapter::{GARBAGE, View, mac};
use bitlane_tests::expected::{checked_algorithms, is_checked};
use bitlane_tests::{ALGORITHMS, Algorithm, Input};

/// Runs `check`, and says what it was about if it panics.
pub fn about<R>(subject: impl Display, check: impl FnOnce() -> R) -> R {
    struct Note<D: Display>(D);
    impl<D: Display> Drop for Note<D> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("  while checking {}", self.0);
            }
        }
    }
    let _note = Note(subject);
    check()
}

/// The algorithm's backends on this processor, less those that this run leaves to another.
pub fn checked_backends(algorithm: &Algorithm) -> impl Iterator<Item = Backend> {
    algorithm.backends().filter(|&backend| is_checked(backend))
}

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

/// Like `assert_eq!`, without printing megabytes.
#[track_caller]
pub fn assert_bytes(actual: &[u8], expected: &[u8]) {
    if actual != expected {
        let at = actual
            .iter()
            .zip(expected)
            .take_while(|(a, b)| a == b)
            .count();
        let show = |bytes: &[u8]| {
            let excerpt = hex::encode(&bytes[at..bytes.len().min(at + 32)]);
            format!("{excerpt} (of {} bytes)", bytes.len())
        };
        panic!(
            "from byte {at}: got {}, expected {}",
            show(actual),
            show(expected)
        );
    }
}

/// Runs `check`, and gives the input's lengths if it panics.
pub fn with_lengths<R>(input: &Input, check: impl FnOnce() -> R) -> R {
    let (ad, message) = (input.ad.len(), input.message.len());
    about(
        format_args!("{ad} bytes of associated data, {message} of message"),
        check,
    )
}

/// On every backend, the most usual calls take `input` to `output` and back.
pub fn assert_usual_route(algorithm: &Algorithm, input: &Input, output: &[u8]) {
    for backend in checked_backends(algorithm) {
        let keyed = algorithm.keyed(&input.key, backend);
        about(backend, || {
            with_lengths(input, || {
                assert_bytes(&keyed.encrypt(input), output);
                if let Some(message) = keyed.decrypt(input, output) {
                    assert_bytes(&message, &input.message);
                }
            });
        });
    }
}

/// On every backend, every route takes `input` to `output` and back, with slices that lie `offset`
/// bytes off alignment.
pub fn assert_every_route(algorithm: &Algorithm, input: &Input, output: &[u8], offset: usize) {
    for backend in checked_backends(algorithm) {
        let keyed = algorithm.keyed(&input.key, backend);
        with_lengths(input, || match keyed.view() {
            View::Cipher(cipher) => {
                for route in cipher.routes() {
                    about(format_args!("{route:?} on {backend}"), || {
                        assert_bytes(&cipher.encrypt(route, input, offset), output);
                        if let Some(blocks) = cipher.decrypt(route, input, output, offset) {
                            assert_bytes(&blocks, &input.message);
                        }
                    });
                }
            }
            View::Aead(aead) => {
                for route in Route::ALL {
                    about(format_args!("{route:?} on {backend}"), || {
                        assert_aead_route(aead, route, input, output, offset);
                    });
                }
            }
            View::Mac(mac) => {
                for route in mac::Route::ALL {
                    about(format_args!("{route:?} on {backend}"), || {
                        assert_bytes(&mac.tag(route, &input.message, offset), output);
                    });
                }
                for check in mac::Check::ALL {
                    let verdict = mac.verify(check, &[&input.message], output);
                    assert!(verdict.is_ok(), "{check:?} on {backend} refused the tag");
                }
            }
        });
    }
}

fn assert_aead_route(aead: &dyn Aead, route: Route, input: &Input, wire: &[u8], offset: usize) {
    let sealed = aead.seal(route, input, offset);
    let opened = aead.open(route, input, wire, offset);
    let (_, body) = aead.tag_and_body(wire.len()).unwrap();
    if route.is_detached() && body.len() != input.message.len() {
        // The wire has more overhead than a tag, which a detached call has nowhere to put.
        assert_bytes(&sealed.unwrap_err(), &untouched(route, &input.message));
        assert_bytes(&opened.unwrap_err(), &untouched(route, &wire[body]));
    } else {
        assert_bytes(&sealed.unwrap_or_else(|_| panic!("the seal failed")), wire);
        assert_bytes(
            &opened.unwrap_or_else(|_| panic!("the open failed")),
            &input.message,
        );
    }
}

/// The output buffer of a call on `bytes` that wrote nothing.
pub fn untouched(route: Route, bytes: &[u8]) -> Vec<u8> {
    match route {
        Route::Vec => vec![],
        Route::Attached(_) | Route::Detached(_) => bytes.to_vec(),
        Route::OutOfPlace => vec![GARBAGE; bytes.len()],
    }
}
