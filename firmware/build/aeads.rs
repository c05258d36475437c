//! Every AEAD that the firmware can run. `cargo xtask cortex-m3` reads the names here too, and fails if
//! one of `tests/src/catalog/mod.rs` is missing.

use crate::Input;
use crate::reference::{chacha20poly1305, colm, deoxys, gcm, gcm_siv, morus, ocb, sundae};

/// A name, a type, the lengths of its key and nonce, and its naive reference.
pub type Aead = (
    &'static str,
    &'static str,
    usize,
    usize,
    fn(&Input) -> Vec<u8>,
);

#[rustfmt::skip]
pub const AEADS: &[Aead] = &[
    ("deoxys-i-128", "bitlane::deoxys::DeoxysI128", 16, 8, deoxys::seal_i),
    ("deoxys-i-256", "bitlane::deoxys::DeoxysI256", 32, 8, deoxys::seal_i),
    ("deoxys-ii-128", "bitlane::deoxys::DeoxysII128", 16, 15, deoxys::seal_ii),
    ("deoxys-ii-256", "bitlane::deoxys::DeoxysII256", 32, 15, deoxys::seal_ii),
    ("deoxys-ii-skinny", "bitlane::deoxys::DeoxysIISkinny", 16, 15, deoxys::seal_ii_skinny),
    ("colm0", "bitlane::colm::Colm0", 16, 8, colm::seal::<0>),
    ("colm120", "bitlane::colm::Colm<120>", 16, 8, colm::seal::<120>),
    ("colm127", "bitlane::colm::Colm127", 16, 8, colm::seal::<127>),
    ("sundae-gift-0", "bitlane::sundae::SundaeGift0", 16, 0, sundae::seal_gift),
    ("sundae-gift-64", "bitlane::sundae::SundaeGift64", 16, 8, sundae::seal_gift),
    ("sundae-gift-96", "bitlane::sundae::SundaeGift96", 16, 12, sundae::seal_gift),
    ("sundae-gift-128", "bitlane::sundae::SundaeGift128", 16, 16, sundae::seal_gift),
    ("sundae-aes-0", "bitlane::sundae::SundaeAes0", 16, 0, sundae::seal_aes),
    ("sundae-aes-96", "bitlane::sundae::SundaeAes96", 16, 12, sundae::seal_aes),
    ("morus640-128", "bitlane::morus::Morus640_128", 16, 16, morus::seal_640),
    ("morus1280-128", "bitlane::morus::Morus1280_128", 16, 16, morus::seal_1280),
    ("morus1280-256", "bitlane::morus::Morus1280_256", 32, 16, morus::seal_1280),
    ("aes128-gcm", "bitlane::gcm::Aes128Gcm", 16, 12, gcm::seal_aes::<16>),
    ("aes192-gcm", "bitlane::gcm::Aes192Gcm", 24, 12, gcm::seal_aes::<16>),
    ("aes256-gcm", "bitlane::gcm::Aes256Gcm", 32, 12, gcm::seal_aes::<16>),
    ("aes192-gcm-16-13", "bitlane::gcm::Gcm<bitlane::aes::Aes192, bitlane::aead::consts::U16, bitlane::aead::consts::U13>", 24, 16, gcm::seal_aes::<13>),
    ("camellia128-gcm", "bitlane::gcm::Camellia128Gcm", 16, 12, gcm::seal_camellia::<16>),
    ("camellia256-gcm", "bitlane::gcm::Camellia256Gcm", 32, 12, gcm::seal_camellia::<16>),
    ("chacha20-poly1305", "bitlane::chacha20poly1305::ChaCha20Poly1305", 32, 12, chacha20poly1305::seal),
    ("xchacha20-poly1305", "bitlane::chacha20poly1305::XChaCha20Poly1305", 32, 24, chacha20poly1305::seal),
    ("aes128-gcm-siv", "bitlane::gcm_siv::Aes128GcmSiv", 16, 12, gcm_siv::seal),
    ("aes256-gcm-siv", "bitlane::gcm_siv::Aes256GcmSiv", 32, 12, gcm_siv::seal),
    ("aes128-ocb", "bitlane::ocb::Aes128Ocb", 16, 12, ocb::seal_aes::<16>),
    ("aes256-ocb", "bitlane::ocb::Aes256Ocb", 32, 12, ocb::seal_aes::<16>),
    ("camellia128-ocb", "bitlane::ocb::Camellia128Ocb", 16, 12, ocb::seal_camellia::<16>),
    ("camellia256-ocb", "bitlane::ocb::Camellia256Ocb", 32, 12, ocb::seal_camellia::<16>),
    ("rustcrypto-aes128-gcm", "aes_gcm::Aes128Gcm", 16, 12, gcm::seal_aes::<16>),
    ("rustcrypto-chacha20-poly1305", "chacha20poly1305::ChaCha20Poly1305", 32, 12, chacha20poly1305::seal),
];
