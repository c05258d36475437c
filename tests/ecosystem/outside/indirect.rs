//! A user of RustCrypto's `aes-gcm-siv`, which depends on `aes`. `cargo xtask outside` builds it after
//! following the manual's recipe for indirect dependencies.

use aes_gcm_siv::aead::{Aead, KeyInit};
use aes_gcm_siv::{Aes128GcmSiv, Key, Nonce};

fn main() {
    assert_eq!(
        core::any::type_name::<Aes128GcmSiv>(),
        "aes_gcm_siv::AesGcmSiv<bitlane_aes::Aes128>"
    );
    // The first vector of RFC 8452.
    let (mut key, mut nonce) = (Key::<Aes128GcmSiv>::default(), Nonce::default());
    (key[0], nonce[0]) = (1, 3);
    let tag = Aes128GcmSiv::new(&key).encrypt(&nonce, b"".as_slice());
    let expected = 0xdc20e2d83f25705bb49e439eca56de25_u128;
    assert_eq!(tag.unwrap(), expected.to_be_bytes());
}
