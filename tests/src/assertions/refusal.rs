//! The rule for a failed open.

use super::{about, assert_bytes, untouched};
use crate::Input;
use crate::adapter::aead::{Aead, Header, Route};

/// The open fails and leaves zeros everywhere but in the tag's place.
pub fn assert_refused(aead: &dyn Aead, route: Route, input: &Input, wire: &[u8]) {
    let open = || {
        aead.open(route, input, wire, 1)
            .expect_err("a forgery was accepted")
    };
    about(
        format_args!("{route:?}, {} bytes on the wire", wire.len()),
        || {
            match (route, aead.tag_and_body(wire.len())) {
                // No caller can make this call: there is no tag to pass.
                (Route::Detached(_) | Route::OutOfPlace, None) => {}
                (Route::Vec, _) | (_, None) => assert_bytes(&open(), &untouched(route, wire)),
                (Route::Attached(_), Some((tag, body))) => {
                    let left = open();
                    assert_bytes(&left[body.clone()], &vec![0; body.len()]);
                    let tag_left = &left[tag.clone()];
                    assert!(*tag_left == wire[tag] || tag_left.iter().all(|&byte| byte == 0));
                }
                (_, Some((_, body))) => {
                    let (left, zeros) = (open(), vec![0; body.len()]);
                    if left != zeros && too_long_to_detach(aead, input, body.len()) {
                        assert_bytes(&left, &untouched(route, &wire[body]));
                    } else {
                        assert_bytes(&left, &zeros);
                    }
                }
            }
        },
    );
}

/// Whether a message of `len` bytes gets more overhead than a tag.
fn too_long_to_detach(aead: &dyn Aead, input: &Input, len: usize) -> bool {
    let wire = aead.seal_to_vec(Header(&input.nonce, &input.ad), &vec![0; len]);
    wire.unwrap().len() > len + aead.tag().1
}
