//! Each AEAD with room in its nonce for a counter, inside `aead-stream`.

use std::ops::Sub;

use aead_stream::{DecryptorBE32, EncryptorBE32};
use bitlane::aead::array::{ArraySize, typenum::Diff};
use bitlane::aead::{AeadInOut, KeyInit, Payload, consts::U5};
use bitlane_tests::assertions::assert_bytes;
use bitlane_tests::{ALGORITHMS, Algorithm, Input};

use crate::every_type::{each, message};

fn check<A: AeadInOut<NonceSize: Sub<U5>> + KeyInit>()
where
    Diff<A::NonceSize, U5>: ArraySize,
{
    let algorithm = Algorithm::find::<A>();
    let Input {
        key, mut nonce, ad, ..
    } = algorithm.input(9, 0);
    nonce.truncate(nonce.len() - 5);
    // The first is long enough for COLM's intermediate tags.
    let chunks = [message(4100), message(0), message(33)];
    let expected: Vec<_> = (0..3u8)
        .map(|i| {
            (algorithm.reference)(&Input {
                key: key.clone(),
                nonce: [&nonce[..], &[0, 0, 0, i, u8::from(i == 2)]].concat(),
                ad: ad.clone(),
                message: chunks[usize::from(i)].clone(),
            })
        })
        .collect();

    let (key, nonce) = (key[..].try_into().unwrap(), nonce[..].try_into().unwrap());
    let payload = |msg| Payload { msg, aad: &ad };
    let (mut sealer, mut opener) = (
        EncryptorBE32::<A>::new(key, nonce),
        DecryptorBE32::<A>::new(key, nonce),
    );
    assert!(
        opener.decrypt_next(payload(&expected[1])).is_err(),
        "a chunk opened out of order"
    );
    for (chunk, wire) in chunks.iter().zip(&expected).take(2) {
        assert_bytes(&sealer.encrypt_next(payload(chunk)).unwrap(), wire);
        assert_bytes(&opener.decrypt_next(payload(wire)).unwrap(), chunk);
    }
    assert_bytes(
        &sealer.encrypt_last(payload(&chunks[2])).unwrap(),
        &expected[2],
    );
    assert_bytes(
        &opener.decrypt_last(payload(&expected[2])).unwrap(),
        &chunks[2],
    );
}

#[test]
fn each_chunk_is_the_reference_under_its_nonce() {
    each!(aeads with nonces, check);
}

/// `aead-stream` spends five bytes of the nonce. Ten random bytes must be left, and a repeat of
/// them must not reveal the XOR of two messages.
#[test]
fn the_manual_offers_only_aeads_that_bear_a_random_prefix() {
    let page = include_str!("../../../../docs/ecosystem.md");
    let row = page
        .lines()
        .find_map(|l| l.strip_prefix("| `aead-stream` |"));
    let offered: Vec<_> = row.unwrap().split('`').skip(1).step_by(2).collect();
    assert!(!offered.is_empty(), "the manual names no types");
    for name in offered {
        let is_named = |a: &&Algorithm| a.to_string().ends_with(&format!("::{name})"));
        let algorithm = ALGORITHMS.iter().find(is_named).expect(name);
        let mut input = algorithm.input(0, 64);
        assert!(input.nonce.len() >= 5 + 10, "{name} leaves too few bytes");

        let keyed = (algorithm.new)(&input.key);
        let wire = keyed.encrypt(&input);
        input.message[63] ^= 1;
        assert_ne!(wire[16..32], keyed.encrypt(&input)[16..32], "{name}");
    }
}
