//! Both directions against libgcrypt, OpenSSL and ring, on every backend of this processor; and the
//! check that the benchmarks make of their peers.

use bitlane::aead::{Aead, Payload};
use bitlane::aes::{Aes128, Aes128Ctr, Aes192, Aes192Ctr, Aes256, Aes256Ctr};
use bitlane::camellia::*;
use bitlane::chacha20poly1305::ChaCha20Poly1305;
use bitlane::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    StreamCipher,
    consts::{U15, U16},
};
use bitlane::gcm::{Aes128Gcm, Aes192Gcm, Aes256Gcm, Camellia128Gcm, Camellia256Gcm};
use bitlane::gcm_siv::{Aes128GcmSiv, Aes256GcmSiv};
use bitlane::ocb::{Aes128Ocb, Aes256Ocb, Camellia128Ocb, Camellia256Ocb, Ocb};
use bitlane::xts::{self, Key, Xts};
use bitlane::{Backend, BackendInit};
use bitlane_benches::peers::shared::{libgcrypt, openssl};
use bitlane_benches::peers::{self, Absent, Adapter, AeadModes, Cipher, Mode, PlainModes, RawAead};
use bitlane_benches::{agreement, subjects};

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
        _ => unreachable!("other functions check {mode:?}"),
    }
}

fn plain_modes<C, Ctr>(library: &'static dyn PlainModes, theirs: Cipher)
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
                    let mut peer = library.start(theirs, mode, decrypt, &key).unwrap();
                    peer.restart(&iv);
                    peer.apply(&mut expected);
                    assert!(actual == expected, "{mode:?} on {}", cipher.backend());
                }
            }
        }
    }
}

fn every_cipher(library: &'static dyn PlainModes) {
    plain_modes::<Aes128, Aes128Ctr>(library, Cipher::Aes);
    plain_modes::<Aes192, Aes192Ctr>(library, Cipher::Aes);
    plain_modes::<Aes256, Aes256Ctr>(library, Cipher::Aes);
    plain_modes::<Camellia128, Camellia128Ctr>(library, Cipher::Camellia);
    plain_modes::<Camellia192, Camellia192Ctr>(library, Cipher::Camellia);
    plain_modes::<Camellia256, Camellia256Ctr>(library, Cipher::Camellia);
}

/// Three sectors in one call of ours, and one at a time in theirs.
fn sectors<C: xts::Cipher>(library: &'static dyn PlainModes, theirs: Cipher)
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
                let mut peer = library.start(theirs, Mode::Xts, decrypt, &key).unwrap();
                for (number, sector) in (first..).zip(expected.chunks_mut(len)) {
                    peer.restart(&number.to_le_bytes());
                    peer.apply(sector);
                }
                assert!(actual == expected, "{len} bytes on {}", ours.backend());
            }
        }
    }
}

fn aead<Ours: Aead + BackendInit, Theirs: RawAead>(expand: impl Fn(&[u8]) -> Theirs) {
    let (key, nonce) = (bytes(Ours::key_size()), Array::from_fn(|i| i as u8));
    let theirs = Adapter::<_, Ours::KeySize, Ours::NonceSize>::new(expand(&key));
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

fn aead_in<Ours: Aead + BackendInit>(library: &'static impl AeadModes, cipher: Cipher, mode: Mode) {
    aead::<Ours, _>(library.find(cipher, mode, Ours::key_size()).unwrap());
}

/// The system's build of a library, which must be there, and conda-forge's if it is.
fn present<L>([conda, system]: &[Result<L, Absent>; 2]) -> impl Iterator<Item = &L> {
    let conda = conda.as_ref().inspect_err(|absent| eprintln!("{absent}"));
    conda.into_iter().chain([system.as_ref().unwrap()])
}

fn what_both_libraries_have(library: &'static impl AeadModes) {
    every_cipher(library);
    sectors::<Aes128>(library, Cipher::Aes);
    sectors::<Aes256>(library, Cipher::Aes);
    aead_in::<Aes128Ocb>(library, Cipher::Aes, Mode::Ocb);
    aead_in::<Aes256Ocb>(library, Cipher::Aes, Mode::Ocb);
    aead_in::<Aes128Gcm>(library, Cipher::Aes, Mode::Gcm);
    aead_in::<Aes192Gcm>(library, Cipher::Aes, Mode::Gcm);
    aead_in::<Aes256Gcm>(library, Cipher::Aes, Mode::Gcm);
    aead_in::<ChaCha20Poly1305>(library, Cipher::ChaCha20, Mode::Poly1305);
}

#[test]
fn with_libgcrypt() {
    for library in present(&libgcrypt::BUILDS) {
        what_both_libraries_have(library);
        sectors::<Camellia128>(library, Cipher::Camellia);
        sectors::<Camellia256>(library, Cipher::Camellia);
        aead_in::<Camellia128Ocb>(library, Cipher::Camellia, Mode::Ocb);
        aead_in::<Camellia256Ocb>(library, Cipher::Camellia, Mode::Ocb);
        // OpenPGP's length of nonce.
        aead_in::<Ocb<Aes256, U15>>(library, Cipher::Aes, Mode::Ocb);
        aead_in::<Aes128GcmSiv>(library, Cipher::Aes, Mode::GcmSiv);
        aead_in::<Aes256GcmSiv>(library, Cipher::Aes, Mode::GcmSiv);
        aead_in::<Camellia128Gcm>(library, Cipher::Camellia, Mode::Gcm);
        aead_in::<Camellia256Gcm>(library, Cipher::Camellia, Mode::Gcm);
    }
}

#[test]
fn with_openssl() {
    present(&openssl::BUILDS).for_each(what_both_libraries_have);
}

#[test]
fn with_ring() {
    use {
        peers::ring::keyed,
        ring::aead::{AES_128_GCM, AES_256_GCM, CHACHA20_POLY1305},
    };
    aead::<Aes128Gcm, _>(keyed(&AES_128_GCM));
    aead::<Aes256Gcm, _>(keyed(&AES_256_GCM));
    aead::<ChaCha20Poly1305, _>(keyed(&CHACHA20_POLY1305));
}

#[test]
fn every_peer_is_timed_on_the_work_that_we_do() {
    agreement::check(&subjects(), &[64, 512, 1500]).unwrap();
}

#[test]
fn a_peer_that_does_other_work_is_refused() {
    for operation in ["seal", "open"] {
        let mut pair = subjects();
        pair.retain(|subject| {
            subject.operation == operation
                && (subject.matches("aes-128-gcm/default") || subject.matches("aes-256-gcm/ring"))
        });
        assert!(
            agreement::check(&pair, &[64])
                .unwrap_err()
                .contains("no subject of ours")
        );
        pair[1].algorithm = pair[0].algorithm;
        assert!(
            agreement::check(&pair, &[64])
                .unwrap_err()
                .contains("differs")
        );
    }
}
