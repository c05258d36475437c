//! The types by their sizes, which decide what modes take them.

use bitlane::{Backend, BackendInit};
use bitlane_tests::{ALGORITHMS, Algorithm, Shape};

/// Calls the generic `$check` for each type of a kind, and fails unless those are all that the
/// catalog has of it.
macro_rules! each {
    (wide ciphers, $check:ident) => {
        $crate::every_type::each!($check, |a| $crate::every_type::is_cipher(a, 16);
            aes::Aes128, aes::Aes192, aes::Aes256,
            camellia::Camellia128, camellia::Camellia192, camellia::Camellia256,
            gift::Gift128, gift::GiftB128,
            skinny::Skinny128_128, skinny::Skinny128_256, skinny::Skinny128_384, skinny::Skinny128_384Plus)
    };
    (narrow ciphers, $check:ident) => {
        $crate::every_type::each!($check, |a| $crate::every_type::is_cipher(a, 8);
            gift::Gift64, skinny::Skinny64_64, skinny::Skinny64_128, skinny::Skinny64_192)
    };
    (encrypting ciphers, $check:ident) => {
        $crate::every_type::each!($check, |a| a.label().ends_with("-enc");
            aes::Aes128Enc, aes::Aes192Enc, aes::Aes256Enc)
    };
    (aeads with nonces, $check:ident) => {
        $crate::every_type::each!($check, |a| matches!(a.shape, bitlane_tests::Shape::Aead { nonce: 1.. });
            deoxys::DeoxysI128, deoxys::DeoxysI256, deoxys::DeoxysII128, deoxys::DeoxysII256,
            deoxys::DeoxysIISkinny, colm::hazmat::Colm0Unlimited, colm::Colm<120>, colm::Colm127,
            sundae::SundaeGift64, sundae::SundaeGift96, sundae::SundaeGift128, sundae::SundaeAes96,
            morus::Morus640_128, morus::Morus1280_128, morus::Morus1280_256,
            chacha20poly1305::ChaCha20Poly1305, gcm::Aes128Gcm, gcm::Aes192Gcm, gcm::Aes256Gcm,
            gcm::Gcm<aes::Aes192, aead::consts::U16, aead::consts::U13>,
            gcm::Camellia128Gcm, gcm::Camellia256Gcm, chacha20poly1305::XChaCha20Poly1305,
            gcm_siv::Aes128GcmSiv, gcm_siv::Aes256GcmSiv,
            ocb::Aes128Ocb, ocb::Aes256Ocb, ocb::Camellia128Ocb, ocb::Camellia256Ocb)
    };
    ($check:ident, $is_of_kind:expr; $($type:ty),+) => {{
        #[allow(unused_imports)]
        use bitlane::{aead, aes, camellia, chacha20poly1305, colm, deoxys, gcm, gcm_siv, gift, morus, ocb, skinny, sundae};
        let checked = [$({
            let algorithm = bitlane_tests::Algorithm::find::<$type>();
            bitlane_tests::assertions::about(algorithm, $check::<$type>);
            algorithm
        }),+];
        $crate::every_type::assert_complete(&checked, $is_of_kind);
    }};
}
pub(crate) use each;

/// Whether this is a plain cipher with both directions, and blocks of `len` bytes.
pub fn is_cipher(algorithm: &Algorithm, len: usize) -> bool {
    matches!(algorithm.shape, Shape::Cipher { block, tweak: 0 } if block == len)
        && !algorithm.label().ends_with("-enc")
        && !algorithm.label().ends_with("-dec")
}

pub fn assert_complete(checked: &[&Algorithm], is_of_kind: fn(&Algorithm) -> bool) {
    for algorithm in ALGORITHMS.iter().filter(|algorithm| is_of_kind(algorithm)) {
        assert!(
            checked
                .iter()
                .any(|other| other.label() == algorithm.label()),
            "{algorithm} is left out"
        );
    }
}

/// An arbitrary key for `T`, the same each time.
pub fn key<T>() -> Vec<u8> {
    Algorithm::find::<T>().input(0, 0).key
}

/// That key on each backend.
pub fn on_each_backend<T: BackendInit>() -> Vec<T> {
    let key = key::<T>();
    let keyed = |backend: Backend| T::with_backend(key[..].try_into().unwrap(), backend).unwrap();
    Algorithm::find::<T>().backends().map(keyed).collect()
}

/// Arbitrary bytes.
pub fn message(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    bitlane_tests::noise(len as u64)(&mut bytes);
    bytes
}
