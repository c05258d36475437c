//! The same bytes as other people's crates. So each opens what the other seals.

use aes_gcm::AesGcm;
use bitlane::aead::consts::{U12, U13, U16};
use bitlane::aead::{AeadInOut, KeyInit};
use bitlane::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt};
use bitlane_tests::{Input, Shape};

use crate::harness::{about, assert_usual_route, named};

type Encrypt = fn(&Input) -> Vec<u8>;

/// With a table of n entries it takes 2^(n + 4) bytes, which must fit a `usize`.
type Ocb3<Cipher> = ocb3::Ocb3<Cipher, U12, U16, { if usize::BITS == 64 { 30 } else { 26 } }>;

#[rustfmt::skip]
const PEERS: &[(&str, Encrypt)] = &[
    ("aes128", cipher::<aes::Aes128>),
    ("aes192", cipher::<aes::Aes192>),
    ("aes256", cipher::<aes::Aes256>),
    ("aes128-dec", inverse::<aes::Aes128Dec>),
    ("aes192-dec", inverse::<aes::Aes192Dec>),
    ("aes256-dec", inverse::<aes::Aes256Dec>),
    ("camellia128", cipher::<camellia::Camellia128>),
    ("camellia192", cipher::<camellia::Camellia192>),
    ("camellia256", cipher::<camellia::Camellia256>),
    ("gift128", cipher::<gift_cipher::Gift128>),
    ("deoxys-i-128", aead::<deoxys::DeoxysI128>),
    ("deoxys-i-256", aead::<deoxys::DeoxysI256>),
    ("deoxys-ii-128", aead::<deoxys::DeoxysII128>),
    ("deoxys-ii-256", aead::<deoxys::DeoxysII256>),
    ("aes128-gcm", aead::<aes_gcm::Aes128Gcm>),
    ("aes192-gcm", aead::<AesGcm<aes::Aes192, U12>>),
    ("aes256-gcm", aead::<aes_gcm::Aes256Gcm>),
    ("aes192-gcm-16-13", aead::<AesGcm<aes::Aes192, U16, U13>>),
    ("camellia128-gcm", aead::<AesGcm<camellia::Camellia128, U12>>),
    ("camellia256-gcm", aead::<AesGcm<camellia::Camellia256, U12>>),
    ("chacha20-poly1305", aead::<chacha20poly1305::ChaCha20Poly1305>),
    ("xchacha20-poly1305", aead::<chacha20poly1305::XChaCha20Poly1305>),
    ("morus1280-128", morus_1280),
    ("aes128-gcm-siv", aead::<aes_gcm_siv::Aes128GcmSiv>),
    ("aes256-gcm-siv", aead::<aes_gcm_siv::Aes256GcmSiv>),
    ("aes128-ocb", aead::<Ocb3<aes::Aes128>>),
    ("aes256-ocb", aead::<Ocb3<aes::Aes256>>),
    ("camellia128-ocb", aead::<Ocb3<camellia::Camellia128>>),
    ("camellia256-ocb", aead::<Ocb3<camellia::Camellia256>>),
    ("aes128-xts", xts::<aes::Aes128>),
    ("aes256-xts", xts::<aes::Aes256>),
    ("camellia128-xts", xts::<camellia::Camellia128>),
    ("camellia256-xts", xts::<camellia::Camellia256>),
];

/// Another author's encryption, if there is a crate for it.
pub fn independent(name: &str) -> Option<Encrypt> {
    PEERS.iter().find(|peer| peer.0 == name).map(|peer| peer.1)
}

fn cipher<Peer: KeyInit + BlockCipherEncrypt>(input: &Input) -> Vec<u8> {
    let mut blocks = input.message.clone();
    let peer = Peer::new_from_slice(&input.key).unwrap();
    peer.encrypt_blocks(Array::slice_as_chunks_mut(&mut blocks).0);
    blocks
}

fn inverse<Peer: KeyInit + BlockCipherDecrypt>(input: &Input) -> Vec<u8> {
    let mut blocks = input.message.clone();
    let peer = Peer::new_from_slice(&input.key).unwrap();
    peer.decrypt_blocks(Array::slice_as_chunks_mut(&mut blocks).0);
    blocks
}

fn xts<Peer: KeyInit + BlockCipherEncrypt<BlockSize = U16>>(input: &Input) -> Vec<u8> {
    let (key_1, key_2) = input.key.split_at(input.key.len() / 2);
    let [cipher_1, cipher_2] = [key_1, key_2].map(|key| Peer::new_from_slice(key).unwrap());
    let (mut sector, tweak) = (input.message.clone(), input.nonce[..].try_into().unwrap());
    xts_mode::Xts128::new(cipher_1, cipher_2).encrypt_sector(&mut sector, tweak);
    sector
}

pub fn aead<Peer: KeyInit + AeadInOut>(input: &Input) -> Vec<u8> {
    let mut wire = with_room_for_a_tag(&input.message);
    let peer = Peer::new_from_slice(&input.key).unwrap();
    peer.encrypt_in_place(input.nonce[..].try_into().unwrap(), &input.ad, &mut wire)
        .unwrap();
    wire
}

fn morus_1280(input: &Input) -> Vec<u8> {
    let mut wire = with_room_for_a_tag(&input.message);
    let [nonce, key] = [&input.nonce, &input.key].map(|field| field[..].try_into().unwrap());
    let tag = morus::Morus::new(nonce, key).encrypt_in_place(&mut wire, &input.ad);
    wire.extend(tag);
    wire
}

fn with_room_for_a_tag(message: &[u8]) -> Vec<u8> {
    let mut wire = Vec::with_capacity(message.len() + 16);
    wire.extend_from_slice(message);
    wire
}

#[test]
fn every_peer_gives_our_bytes() {
    for &(name, encrypt) in PEERS {
        for algorithm in named(name) {
            let lengths: &[_] = match algorithm.shape {
                Shape::Cipher { .. } => &[(0, 1), (0, 2), (0, 7), (0, 16), (0, 33), (0, 100)],
                _ => &[
                    (0, 0),
                    (0, 1),
                    (1, 0),
                    (16, 32),
                    (17, 19),
                    (300, 777),
                    (4200, 4321),
                ],
            };
            for &(ad_len, len) in lengths {
                let input = algorithm.input(ad_len, len);
                about(algorithm, || {
                    assert_usual_route(algorithm, &input, &encrypt(&input))
                });
            }
        }
    }
}
