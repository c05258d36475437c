//! Each AEAD with room in its nonce for a counter, inside `aead-stream`.

use std::ops::Sub;

use aead_stream::{DecryptorBE32, EncryptorBE32};
use bitlane::aead::array::{ArraySize, typenum::Diff};
use bitlane::aead::{AeadInOut, KeyInit, Payload, consts::U5};
use bitlane_tests::assertions::assert_bytes;
use bitlane_tests::{Algorithm, Input};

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
