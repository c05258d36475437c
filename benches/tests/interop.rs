//! Both directions against libgcrypt, OpenSSL and ring, on every backend of this processor.

use bitlane::aead::{Aead, Payload};
use bitlane::aes::{Aes128, Aes128Ctr, Aes192, Aes192Ctr, Aes256, Aes256Ctr};
use bitlane::camellia::*;
use bitlane::chacha20poly1305::ChaCha20Poly1305;
use bitlane::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    KeyInit, StreamCipher,
    consts::{U15, U16},
};
use bitlane::gcm::{Aes128Gcm, Aes192Gcm, Aes256Gcm, Camellia128Gcm, Camellia256Gcm};
use bitlane::gcm_siv::{Aes128GcmSiv, Aes256GcmSiv};
use bitlane::ocb::{Aes128Ocb, Aes256Ocb, Camellia128Ocb, Camellia256Ocb, Ocb};
use bitlane::xts::{self, Key, Xts};
use bitlane::{Backend, BackendInit};
use bitlane_benches::peers::{Cipher, CipherInC, Mode, libgcrypt, openssl, ring};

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

fn ours<C, Ctr>(cipher: C, key: &[u8], mode: Mode, decrypt: bool, iv: &[u8; 16], bytes: &mut [u8])
where
    C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + BackendInit,
    Ctr: InnerIvInit<Inner: BackendInit, IvSize = U16> + StreamCipher,
{
    let (iv, blocks) = (iv.into(), Array::slice_as_chunks_mut(bytes).0);
    match (mode, decrypt) {
        (Mode::Ecb, false) => cipher.encrypt_blocks(blocks),
        (Mode::Ecb, true) => cipher.decrypt_blocks(blocks),
        (Mode::Cbc, false) => cbc::Encryptor::inner_iv_init(cipher, iv).encrypt_blocks(blocks),
        (Mode::Cbc, true) => cbc::Decryptor::inner_iv_init(cipher, iv).decrypt_blocks(blocks),
        (Mode::Ctr, _) => {
            let inner = Ctr::Inner::with_backend(key.try_into().unwrap(), cipher.backend());
            Ctr::inner_iv_init(inner.unwrap(), iv).apply_keystream(bytes)
        }
        (Mode::Xts, _) => unreachable!("`sectors` checks it"),
    }
}

fn plain_modes<Library: CipherInC, C, Ctr>(theirs: Cipher)
where
    C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + BackendInit + Clone,
    Ctr: InnerIvInit<Inner: BackendInit, IvSize = U16> + StreamCipher,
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
                    ours::<C, Ctr>(cipher.clone(), &key, mode, decrypt, &iv, &mut actual);
                    Library::start(theirs, mode, decrypt, &key, &iv).apply(&mut expected);
                    assert!(actual == expected, "{mode:?} on {}", cipher.backend());
                }
            }
        }
    }
}

fn every_cipher<Library: CipherInC>() {
    plain_modes::<Library, Aes128, Aes128Ctr>(Cipher::Aes);
    plain_modes::<Library, Aes192, Aes192Ctr>(Cipher::Aes);
    plain_modes::<Library, Aes256, Aes256Ctr>(Cipher::Aes);
    plain_modes::<Library, Camellia128, Camellia128Ctr>(Cipher::Camellia);
    plain_modes::<Library, Camellia192, Camellia192Ctr>(Cipher::Camellia);
    plain_modes::<Library, Camellia256, Camellia256Ctr>(Cipher::Camellia);
}

/// Three sectors in one call of ours, and one at a time in theirs.
fn sectors<Library: CipherInC, C: xts::Cipher>(theirs: Cipher)
where
    Xts<C>: BackendInit,
{
    let key = bytes(size_of::<Key<Xts<C>>>());
    for ours in on_each_backend::<Xts<C>>(&key) {
        for (first, len) in [
            (0, 16),
            (1, 17),
            (255, 512),
            (u64::MAX.into(), 4096),
            (1 << 127, 4111),
        ] {
            for decrypt in [false, true] {
                let [mut actual, mut expected] = [0; 2].map(|_| bytes(3 * len));
                let call = [Xts::encrypt_sectors, Xts::decrypt_sectors][usize::from(decrypt)];
                call(&ours, first, len, &mut actual).unwrap();
                let mut library = Library::start(theirs, Mode::Xts, decrypt, &key, &[0; 16]);
                for (number, sector) in (first..).zip(expected.chunks_mut(len)) {
                    library.restart(&number.to_le_bytes());
                    library.apply(sector);
                }
                assert!(actual == expected, "{len} bytes on {}", ours.backend());
            }
        }
    }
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
    every_cipher::<libgcrypt::Plain>();
    sectors::<libgcrypt::Plain, Aes128>(Cipher::Aes);
    sectors::<libgcrypt::Plain, Aes256>(Cipher::Aes);
    sectors::<libgcrypt::Plain, Camellia128>(Cipher::Camellia);
    sectors::<libgcrypt::Plain, Camellia256>(Cipher::Camellia);
    aead::<Aes128Ocb, libgcrypt::Aes128Ocb>();
    aead::<Aes256Ocb, libgcrypt::Aes256Ocb>();
    aead::<Camellia128Ocb, libgcrypt::Camellia128Ocb>();
    aead::<Camellia256Ocb, libgcrypt::Camellia256Ocb>();
    aead::<Aes128GcmSiv, libgcrypt::Aes128GcmSiv>();
    aead::<Aes256GcmSiv, libgcrypt::Aes256GcmSiv>();
    aead::<Ocb<Aes256, U15>, libgcrypt::Aes256PgpOcb>();
    aead::<Aes128Gcm, libgcrypt::Aes128Gcm>();
    aead::<Aes192Gcm, libgcrypt::Aes192Gcm>();
    aead::<Aes256Gcm, libgcrypt::Aes256Gcm>();
    aead::<Camellia128Gcm, libgcrypt::Camellia128Gcm>();
    aead::<Camellia256Gcm, libgcrypt::Camellia256Gcm>();
    aead::<ChaCha20Poly1305, libgcrypt::ChaCha20Poly1305>();
}

#[test]
fn with_openssl() {
    every_cipher::<openssl::Plain>();
    sectors::<openssl::Plain, Aes128>(Cipher::Aes);
    sectors::<openssl::Plain, Aes256>(Cipher::Aes);
    aead::<Aes128Ocb, openssl::Aes128Ocb>();
    aead::<Aes256Ocb, openssl::Aes256Ocb>();
}

#[test]
fn with_ring() {
    aead::<Aes128Gcm, ring::Aes128Gcm>();
    aead::<Aes256Gcm, ring::Aes256Gcm>();
    aead::<ChaCha20Poly1305, ring::ChaCha20Poly1305>();
}
