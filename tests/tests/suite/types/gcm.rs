//! GCM with other lengths of nonce and tag, counters that wrap, and NIST's vectors.

use std::collections::HashMap;
use std::path::Path;

use bitlane::aead::array::ArraySize;
use bitlane::aead::array::typenum::NonZero;
use bitlane::aead::consts::{U1, U8, U11, U12, U13, U14, U15, U16, U17, U128, U300};
use bitlane::aead_05::generic_array::ArrayLength;
use bitlane::aes::{Aes128, Aes128Enc, Aes192Enc, Aes256, Aes256Enc};
use bitlane::camellia::Camellia192;
use bitlane::gcm::{Cipher, Gcm, TagSize};
use bitlane_tests::adapter::aead::Route;
use bitlane_tests::adapter::{Authenticated, View};
use bitlane_tests::reference::{aes as reference_aes, camellia, gcm};
use bitlane_tests::{Algorithm, Input, Shape};

use crate::bytes::peers;
use crate::harness::{about, assert_every_route, assert_usual_route, checked_backends, named};

type Reference = fn(&Input) -> Vec<u8>;

/// A type that the catalog lacks, with the backends of one that it has.
fn like<C: Cipher + 'static, N, T>(name: &'static str, reference: Reference) -> Algorithm
where
    N: ArraySize + NonZero + ArrayLength<u8> + Send + Sync,
    T: TagSize + ArrayLength<u8> + Send + Sync,
{
    Algorithm::of::<Authenticated<Gcm<C, N, T>>>(name, reference, named(name)[0].family)
}

#[test]
fn other_lengths_match_the_aes_gcm_crate() {
    macro_rules! beside_peer {
        ($ours:ident, $theirs:ident, $nonce:ty, $tag:ty) => {
            like::<$ours, $nonce, $tag>(
                "aes128-gcm",
                peers::aead::<aes_gcm::AesGcm<aes::$theirs, $nonce, $tag>>,
            )
        };
    }
    for algorithm in [
        beside_peer!(Aes128, Aes128, U1, U12),
        beside_peer!(Aes128Enc, Aes128, U11, U13),
        beside_peer!(Aes192Enc, Aes192, U13, U14),
        beside_peer!(Aes256, Aes256, U17, U15),
        beside_peer!(Aes256Enc, Aes256, U300, U16),
        beside_peer!(Aes256, Aes256, U8, U16),
    ] {
        for (ad_len, len) in [(0, 0), (1, 0), (0, 1), (17, 64), (300, 777)] {
            let input = algorithm.input(ad_len, len);
            let theirs = (algorithm.reference)(&input);
            about(&algorithm, || {
                assert_every_route(&algorithm, &input, &theirs, 1)
            });
        }
    }
}

/// The nonce of 16 bytes whose hash under `h` is `first_counter`.
fn nonce_for(first_counter: u128, h: u128) -> Vec<u8> {
    // The inverse is the power 2^128 - 2.
    let (mut square, mut inverse) = (h, 1 << 127);
    for _ in 1..128 {
        square = gcm::multiply(square, square);
        inverse = gcm::multiply(inverse, square);
    }
    let nonce = gcm::multiply(gcm::multiply(first_counter, inverse) ^ 128, inverse);
    nonce.to_be_bytes().into()
}

/// Puts each carry in every lane of the widest batches, and in the tail after them.
fn assert_carries(algorithm: &Algorithm, cipher: Reference) {
    const BLOCKS: u32 = 128 + 32 + 9;
    assert!(matches!(algorithm.shape, Shape::Aead { nonce: 16 }));
    let mut input = algorithm.input(3, 16 * BLOCKS as usize - 1);
    let key = input.key.clone();
    let encrypt = |block: u128| {
        let (key, message) = (key.clone(), block.to_be_bytes().into());
        let output = cipher(&Input {
            key,
            message,
            ..Input::default()
        });
        u128::from_be_bytes(output.try_into().unwrap())
    };
    for bits in [8, 16, 24, 32] {
        // The lanes repeat in the middle.
        for before in (0..BLOCKS).filter(|before| !(64..128).contains(before)) {
            // All ones above the count, so that a carry out of it would show.
            let first_counter = (u128::MAX << 32) | ((1 << bits) - 1 - u128::from(before));
            input.nonce = nonce_for(first_counter, encrypt(0));
            let wire = (algorithm.reference)(&input);

            let second_counter = (u128::MAX << 32) | (first_counter.wrapping_add(1) % (1 << 32));
            let head = |bytes: &[u8]| u128::from_be_bytes(*bytes.first_chunk().unwrap());
            assert_eq!(head(&wire) ^ head(&input.message), encrypt(second_counter));
            about(format_args!("{algorithm} from {first_counter:x}"), || {
                assert_usual_route(algorithm, &input, &wire)
            });
        }
    }
}

#[test]
fn aes_counters_carry_and_wrap() {
    let algorithm = like::<Aes128, U16, U16>("aes128-gcm", gcm::seal_aes::<16>);
    assert_carries(&algorithm, reference_aes::encrypt);
}

#[test]
fn camellia_counters_carry_and_wrap() {
    let algorithm = like::<Camellia192, U16, U16>("camellia128-gcm", gcm::seal_camellia::<16>);
    assert_carries(&algorithm, camellia::encrypt);
}

/// Checks each record of a response file of NIST's CAVP, and counts the genuine and the forged.
fn check_responses(file: &str) -> [usize; 2] {
    let folder = std::env::var_os("BITLANE_VECTORS").expect("BITLANE_VECTORS is not set");
    let text = std::fs::read_to_string(Path::new(&folder).join(file)).unwrap();
    let mut counts = [0; 2];
    for record in text.split("Count = ").skip(1) {
        let lines = record.lines().take_while(|line| !line.is_empty());
        let fields: HashMap<_, _> = lines.filter_map(|line| line.split_once(" =")).collect();
        let field = |name| hex::decode(fields.get(name).map_or("", |hex| hex.trim())).unwrap();
        let [key, nonce, ad, message, body, tag] =
            ["Key", "IV", "AAD", "PT", "CT", "Tag"].map(field);
        let algorithm = match (nonce.len(), tag.len()) {
            (1, 12) => like::<Aes128, U1, U12>("aes128-gcm", gcm::seal_aes::<12>),
            (1, 16) => like::<Aes128, U1, U16>("aes128-gcm", gcm::seal_aes::<16>),
            (12, 12) => like::<Aes128, U12, U12>("aes128-gcm", gcm::seal_aes::<12>),
            (12, 16) => like::<Aes128, U12, U16>("aes128-gcm", gcm::seal_aes::<16>),
            (128, 12) => like::<Aes128, U128, U12>("aes128-gcm", gcm::seal_aes::<12>),
            (128, 16) => like::<Aes128, U128, U16>("aes128-gcm", gcm::seal_aes::<16>),
            lengths => panic!("no type for the lengths {lengths:?}"),
        };
        let input = Input {
            key,
            nonce,
            ad,
            message,
        };
        let (wire, forged) = ([body, tag].concat(), record.contains("FAIL"));
        counts[usize::from(forged)] += 1;
        about(record, || {
            if forged {
                assert_forged(&algorithm, &input, &wire);
            } else {
                assert_eq!((algorithm.reference)(&input), wire);
                assert_every_route(&algorithm, &input, &wire, 0);
            }
        });
    }
    counts
}

fn assert_forged(algorithm: &Algorithm, input: &Input, wire: &[u8]) {
    for backend in checked_backends(algorithm) {
        let keyed = algorithm.keyed(&input.key, backend);
        let View::Aead(aead) = keyed.view() else {
            unreachable!()
        };
        for route in Route::ALL {
            let opened = aead.open(route, input, wire, 0);
            assert!(opened.is_err(), "{route:?} on {backend} took a forgery");
        }
    }
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_encryptions() {
    assert_eq!(check_responses("gcmEncryptExtIV128-subset.rsp"), [525, 0]);
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_decryptions() {
    assert_eq!(check_responses("gcmDecrypt128-subset.rsp"), [268, 257]);
}
