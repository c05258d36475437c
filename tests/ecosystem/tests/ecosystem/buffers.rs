//! `bytes` as a buffer, and keys and nonces from `Generate`. The suite has `Vec`, slices and `arrayvec`.

use bitlane::aead::{AeadInOut, Generate, Key, KeyInit, Nonce, bytes::BytesMut};
use bitlane_tests::assertions::assert_bytes;
use bitlane_tests::{Algorithm, Input};

use crate::every_type::each;

#[test]
fn bytes_mut_under_a_generated_key_and_nonce() {
    fn check<A: AeadInOut + KeyInit>() {
        let (key, nonce) = (Key::<A>::generate(), Nonce::<A>::generate());
        assert!(key != Key::<A>::generate() && nonce != Nonce::<A>::generate());
        let algorithm = Algorithm::find::<A>();
        let input = Input {
            key: key.to_vec(),
            nonce: nonce.to_vec(),
            ..algorithm.input(5, 2100)
        };

        let (cipher, mut buffer) = (A::new(&key), BytesMut::from(&input.message[..]));
        cipher
            .encrypt_in_place(&nonce, &input.ad, &mut buffer)
            .unwrap();
        assert_bytes(&buffer, &(algorithm.reference)(&input));
        cipher
            .decrypt_in_place(&nonce, &input.ad, &mut buffer)
            .unwrap();
        assert_bytes(&buffer, &input.message);
    }
    each!(aeads with nonces, check);
}
