//! Both directions against RustCrypto's crates.

use bitlane::aead::{Aead, KeyInit, Payload};
use bitlane::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt};

use crate::harness::{about, assert_bytes, assert_usual_route, named};

fn cipher<Peer: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt>(name: &str) {
    for algorithm in named(name) {
        for count in [1, 2, 7, 16, 33, 100] {
            let input = algorithm.input(0, count);
            let peer = Peer::new_from_slice(&input.key).unwrap();

            let mut theirs = input.message.clone();
            peer.encrypt_blocks(Array::slice_as_chunks_mut(&mut theirs).0);
            about(algorithm, || assert_usual_route(algorithm, &input, &theirs));

            let mut ours = (algorithm.new)(&input.key).encrypt(&input);
            peer.decrypt_blocks(Array::slice_as_chunks_mut(&mut ours).0);
            about(algorithm, || assert_bytes(&ours, &input.message));
        }
    }
}

fn aead<Peer: KeyInit + Aead>(name: &str) {
    for algorithm in named(name) {
        for (ad_len, len) in [
            (0, 0),
            (0, 1),
            (1, 0),
            (16, 32),
            (17, 19),
            (300, 777),
            (4200, 4321),
        ] {
            let input = algorithm.input(ad_len, len);
            let peer = Peer::new_from_slice(&input.key).unwrap();
            let (nonce, aad) = (input.nonce[..].try_into().unwrap(), &input.ad[..]);

            let theirs = peer
                .encrypt(
                    nonce,
                    Payload {
                        msg: &input.message,
                        aad,
                    },
                )
                .unwrap();
            about(algorithm, || assert_usual_route(algorithm, &input, &theirs));

            let ours = (algorithm.new)(&input.key).encrypt(&input);
            let opened = peer.decrypt(nonce, Payload { msg: &ours, aad }).unwrap();
            about(algorithm, || assert_bytes(&opened, &input.message));
        }
    }
}

#[test]
fn aes_crate() {
    cipher::<aes::Aes128>("aes128");
    cipher::<aes::Aes192>("aes192");
    cipher::<aes::Aes256>("aes256");
}

#[test]
fn camellia_crate() {
    cipher::<camellia::Camellia128>("camellia128");
    cipher::<camellia::Camellia192>("camellia192");
    cipher::<camellia::Camellia256>("camellia256");
}

#[test]
fn gift_cipher_crate() {
    cipher::<gift_cipher::Gift128>("gift128");
}

#[test]
fn deoxys_crate() {
    aead::<deoxys::DeoxysI128>("deoxys-i-128");
    aead::<deoxys::DeoxysI256>("deoxys-i-256");
    aead::<deoxys::DeoxysII128>("deoxys-ii-128");
    aead::<deoxys::DeoxysII256>("deoxys-ii-256");
}

#[test]
fn aes_gcm_crate() {
    aead::<aes_gcm::Aes128Gcm>("aes128-gcm");
    aead::<aes_gcm::AesGcm<aes::Aes192, aes_gcm::aead::consts::U12>>("aes192-gcm");
    aead::<aes_gcm::Aes256Gcm>("aes256-gcm");
}

#[test]
fn chacha20poly1305_crate() {
    aead::<chacha20poly1305::ChaCha20Poly1305>("chacha20-poly1305");
}
