//! Both directions against libgcrypt, OpenSSL and ring, on every backend of this processor.

use bitlane::aead::{Aead, Payload};
use bitlane::camellia::*;
use bitlane::chacha20poly1305::ChaCha20Poly1305;
use bitlane::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    KeyInit, StreamCipher, consts::U16,
};
use bitlane::gcm::{Aes128Gcm, Aes192Gcm, Aes256Gcm, Camellia128Gcm, Camellia256Gcm};
use bitlane::{Backend, BackendInit};
use bitlane_benches::peers::{CamelliaInC, Mode, libgcrypt, openssl, ring};

fn bytes(len: usize) -> Vec<u8> {
    let byte = |i: usize| ((i + len).pow(3) % 257) as u8;
    (0..len).map(byte).collect()
}

/// One key on each backend.
fn on_each_backend<C: BackendInit>(key: &[u8]) -> Vec<C> {
    let keyed = |backend| C::with_backend(key.try_into().unwrap(), backend);
    let ciphers: Vec<_> = Backend::available().filter_map(keyed).collect();
    assert!(!ciphers.is_empty());
    ciphers
}

fn ours<C, Ctr>(cipher: C, mode: Mode, decrypt: bool, iv: &[u8; 16], bytes: &mut [u8])
where
    C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt,
    Ctr: InnerIvInit<Inner = C, IvSize = U16> + StreamCipher,
{
    let (iv, blocks) = (iv.into(), Array::slice_as_chunks_mut(bytes).0);
    match (mode, decrypt) {
        (Mode::Ecb, false) => cipher.encrypt_blocks(blocks),
        (Mode::Ecb, true) => cipher.decrypt_blocks(blocks),
        (Mode::Cbc, false) => cbc::Encryptor::inner_iv_init(cipher, iv).encrypt_blocks(blocks),
        (Mode::Cbc, true) => cbc::Decryptor::inner_iv_init(cipher, iv).decrypt_blocks(blocks),
        (Mode::Ctr, _) => Ctr::inner_iv_init(cipher, iv).apply_keystream(bytes),
    }
}

fn camellia<Library: CamelliaInC, C, Ctr>()
where
    C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + BackendInit + Clone,
    Ctr: InnerIvInit<Inner = C, IvSize = U16> + StreamCipher,
{
    let key = bytes(C::key_size());
    for cipher in on_each_backend::<C>(&key) {
        for (mode, odd_bytes) in [(Mode::Ecb, 0), (Mode::Cbc, 0), (Mode::Ctr, 7)] {
            for (blocks, iv) in [
                (1, [0; 16]),
                (21, [0xff; 16]),
                (203, *b"0123456789abcde\xf0"),
            ] {
                for decrypt in [false, true] {
                    let [mut actual, mut expected] = [0; 2].map(|_| bytes(16 * blocks + odd_bytes));
                    ours::<C, Ctr>(cipher.clone(), mode, decrypt, &iv, &mut actual);
                    Library::start(mode, decrypt, &key, &iv).apply(&mut expected);
                    assert!(actual == expected, "{mode:?} on {}", cipher.backend());
                }
            }
        }
    }
}

fn every_camellia<Library: CamelliaInC>() {
    camellia::<Library, Camellia128, Camellia128Ctr>();
    camellia::<Library, Camellia192, Camellia192Ctr>();
    camellia::<Library, Camellia256, Camellia256Ctr>();
}

fn aead<Ours: Aead + BackendInit, Theirs: Aead<NonceSize = Ours::NonceSize> + KeyInit>() {
    let (key, nonce) = (bytes(Ours::key_size()), Array::from_fn(|i| i as u8));
    let theirs = Theirs::new_from_slice(&key).unwrap();
    for ours in on_each_backend::<Ours>(&key) {
        for (ad_len, len) in [(0, 0), (13, 1), (16, 64), (5, 1500), (4099, 20011)] {
            let (aad, message) = (&bytes(ad_len), bytes(len));
            let payload = |msg| Payload { msg, aad };
            let from_ours = ours.encrypt(&nonce, payload(&message)).unwrap();
            let from_theirs = theirs.encrypt(&nonce, payload(&message)).unwrap();
            for opened in [
                theirs.decrypt(&nonce, payload(&from_ours)),
                ours.decrypt(&nonce, payload(&from_theirs)),
            ] {
                let right = opened.is_ok_and(|opened| opened == message);
                assert!(right, "{len} bytes on {}", ours.backend());
            }
        }
    }
}

#[test]
fn with_libgcrypt() {
    every_camellia::<libgcrypt::Camellia>();
    aead::<Aes128Gcm, libgcrypt::Aes128Gcm>();
    aead::<Aes192Gcm, libgcrypt::Aes192Gcm>();
    aead::<Aes256Gcm, libgcrypt::Aes256Gcm>();
    aead::<Camellia128Gcm, libgcrypt::Camellia128Gcm>();
    aead::<Camellia256Gcm, libgcrypt::Camellia256Gcm>();
    aead::<ChaCha20Poly1305, libgcrypt::ChaCha20Poly1305>();
}

#[test]
fn with_openssl() {
    every_camellia::<openssl::Camellia>();
}

#[test]
fn with_ring() {
    aead::<Aes128Gcm, ring::Aes128Gcm>();
    aead::<Aes256Gcm, ring::Aes256Gcm>();
    aead::<ChaCha20Poly1305, ring::ChaCha20Poly1305>();
}
