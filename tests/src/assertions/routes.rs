//! The right bytes, by each way to call a type.

use super::{about, assert_bytes, checked_backends, with_lengths};
use crate::adapter::aead::{Aead, Route};
use crate::adapter::{GARBAGE, View, mac, sectors};
use crate::{Algorithm, Input};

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
            View::Sectors(disk) => {
                for route in sectors::Route::ALL {
                    about(format_args!("{route:?} on {backend}"), || {
                        assert_bytes(&disk.encrypt(route, input, offset), output);
                        assert_bytes(&disk.decrypt(route, input, output, offset), &input.message);
                    });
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
