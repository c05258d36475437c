//! OCB with other lengths of nonce and tag, and every shift of the first offset.

use bitlane::aead::array::Array;
use bitlane::aead::consts::{U6, U7, U11, U12, U13, U14, U15, U16};
use bitlane::aes::{Aes128, Aes192, Aes256};
use bitlane::camellia::{Camellia128, Camellia192};
use bitlane::ocb::Ocb;
use bitlane_tests::adapter::aead::Route;
use bitlane_tests::adapter::{Authenticated, View};
use bitlane_tests::reference::ocb::{seal_aes, seal_camellia};
use bitlane_tests::{Algorithm, Input};

use crate::bytes::peers;
use crate::harness::{about, assert_bytes, assert_every_route, assert_refused};
use crate::harness::{assert_usual_route, checked_backends, named};

/// A type that the catalog lacks, with the backends of one that it has.
macro_rules! like {
    ($name:literal, $type:ty, $reference:expr) => {
        Algorithm::of::<Authenticated<$type>>($name, $reference, named($name)[0].family)
    };
}

#[test]
fn other_lengths_match_the_reference_and_the_ocb3_crate() {
    macro_rules! beside_peer {
        ($name:literal, $peer:ident::$cipher:ident, $nonce:ty, $tag:ty, $reference:expr) => {(
            like!($name, Ocb<$cipher, $nonce, $tag>, $reference),
            peers::aead::<ocb3::Ocb3<$peer::$cipher, $nonce, $tag>> as fn(&Input) -> Vec<u8>,
        )};
    }
    for (algorithm, peer) in [
        // OpenPGP's two.
        beside_peer!("aes128-ocb", aes::Aes256, U15, U16, seal_aes::<16>),
        beside_peer!(
            "camellia128-ocb",
            camellia::Camellia128,
            U15,
            U16,
            seal_camellia::<16>
        ),
        beside_peer!("aes128-ocb", aes::Aes128, U6, U13, seal_aes::<13>),
        beside_peer!("aes128-ocb", aes::Aes128, U15, U15, seal_aes::<15>),
        beside_peer!("aes128-ocb", aes::Aes192, U7, U14, seal_aes::<14>),
        beside_peer!(
            "camellia128-ocb",
            camellia::Camellia192,
            U11,
            U12,
            seal_camellia::<12>
        ),
    ] {
        for (ad_len, len) in [(0, 0), (1, 0), (0, 1), (17, 64), (300, 777)] {
            about(&algorithm, || {
                let input = algorithm.input(ad_len, len);
                let wire = (algorithm.reference)(&input);
                assert_bytes(&peer(&input), &wire);
                assert_every_route(&algorithm, &input, &wire, 1);
                assert_last_byte_is_checked(&algorithm, &input, wire);
            });
        }
    }
}

fn assert_last_byte_is_checked(algorithm: &Algorithm, input: &Input, mut wire: Vec<u8>) {
    *wire.last_mut().unwrap() ^= 1;
    let keyed = (algorithm.new)(&input.key);
    let View::Aead(aead) = keyed.view() else {
        unreachable!()
    };
    for route in Route::ALL {
        assert_refused(aead, route, input, &wire);
    }
}

/// The nonce's last six bits say where in `Stretch` the first offset starts.
#[test]
fn every_shift_of_the_first_offset() {
    for algorithm in ["aes128-ocb", "camellia128-ocb"].map(|name| named(name)[0]) {
        let mut input = algorithm.input(3, 35);
        for last_byte in 0..=255 {
            input.nonce[11] = last_byte;
            about(format_args!("{algorithm}, {last_byte}"), || {
                assert_usual_route(algorithm, &input, &(algorithm.reference)(&input))
            });
        }
    }
}

/// The last test of RFC 7253's appendix A: one tag over 384 sealed messages.
fn iterated(key_len: usize, tag_len: usize, seal: &dyn Fn(&Input) -> Vec<u8>) -> String {
    let mut key = vec![0; key_len];
    key[key_len - 1] = 8 * tag_len as u8;
    let seal = |number: u128, ad: &[u8], message: &[u8]| {
        seal(&Input {
            key: key.clone(),
            nonce: number.to_be_bytes()[4..].into(),
            ad: ad.into(),
            message: message.into(),
        })
    };
    let mut c = Vec::new();
    for i in 0..128 {
        let s = vec![0; i as usize];
        c.extend(seal(3 * i + 1, &s, &s));
        c.extend(seal(3 * i + 2, &[], &s));
        c.extend(seal(3 * i + 3, &s, &[]));
    }
    hex::encode(seal(385, &c, &[]))
}

#[test]
fn the_iterated_test_of_the_rfc() {
    macro_rules! aes {
        ($cipher:ty, $tag:ty) => {
            like!("aes128-ocb", Ocb<$cipher, U12, $tag>, seal_aes::<{ size_of::<Array<u8, $tag>>() }>)
        };
    }
    for (algorithm, tag) in [
        (aes!(Aes128, U16), "67e944d23256c5e0b6c61fa22fdf1ea2"),
        (aes!(Aes192, U16), "f673f2c3e7174aae7bae986ca9f29e17"),
        (aes!(Aes256, U16), "d90eb8e9c977c88b79dd793d7ffa161c"),
        (aes!(Aes128, U12), "77a3d8e73589158d25d01209"),
        (aes!(Aes192, U12), "05d56ead2752c86be6932c5e"),
        (aes!(Aes256, U12), "5458359ac23b0cba9e6330dd"),
    ] {
        let run = |seal: &dyn Fn(&Input) -> _| iterated(algorithm.key_len, tag.len() / 2, seal);
        assert_eq!(run(&algorithm.reference), tag, "the reference");
        for backend in checked_backends(&algorithm) {
            let seal = |input: &Input| algorithm.keyed(&input.key, backend).encrypt(input);
            assert_eq!(run(&seal), tag, "{algorithm} on {backend}");
        }
    }
}
