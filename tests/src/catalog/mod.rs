//! The one list of public types. It drives the suite, the constant-time check, the inlining guard
//! and the stack check.

pub mod algorithm;

use alloc::boxed::Box;

use bitlane::Backend::{self, AesNi, AesNiAvx2, ArmAes, Avx2, Avx512, Neon, Portable, Ssse3, Vaes};
use bitlane::Backend::{ArmSha3, Simd128};
use bitlane::aead::consts::{U13, U16};
use bitlane::chacha20poly1305::{ChaCha20, ChaCha20Poly1305, XChaCha20, XChaCha20Poly1305};
use bitlane::colm::hazmat::Colm0Unlimited;
use bitlane::{aes::*, camellia::*, colm::*, deoxys::*, gcm::*, gcm_siv::*, gift::*};
use bitlane::{lightmac::*, morus::*, ocb::*, skinny::*, sundae::*, xts::*};

use crate::adapter::batch::Batched;
use crate::adapter::counter_mode::CounterMode;
use crate::adapter::{Authenticated, Block, DecryptOnly, Disk, EncryptOnly};
use crate::adapter::{ManyTweaks, Tagging, Tweakable, array};
use crate::reference::{aes, camellia, chacha20poly1305, colm, ctr, deoxys, gcm, gcm_siv, gift};
use crate::reference::{lightmac, morus, ocb, skinny, sundae, xts};
use crate::{Algorithm, Family};

/// Every backend, whether or not this processor has it.
pub const EVERY_BACKEND: &[Backend] = &[
    Portable, Ssse3, Avx2, AesNi, AesNiAvx2, Vaes, Avx512, Neon, ArmAes, ArmSha3, Simd128,
];

const AES_ROUND: Family = Family {
    backends: &[Avx512, Vaes, AesNi, Ssse3, ArmAes, Neon, Simd128, Portable],
    keys: 1,
    max_size: 1152,
    carryless: false,
    neon_on_arm32: false,
};

const AES_SBOX: Family = Family {
    backends: &[
        Avx512, Vaes, AesNiAvx2, AesNi, Ssse3, ArmAes, Neon, Simd128, Portable,
    ],
    keys: 1,
    max_size: 3072,
    carryless: false,
    neon_on_arm32: false,
};

const BYTE_SHUFFLE: Family = Family {
    backends: &[Avx512, Avx2, Ssse3, Neon, Simd128, Portable],
    keys: 1,
    max_size: 3072,
    carryless: false,
    neon_on_arm32: false,
};

const WORD_ARITHMETIC: Family = Family {
    max_size: 33,
    neon_on_arm32: true,
    ..BYTE_SHUFFLE
};

const WORD_ROTATION: Family = Family {
    backends: &[Avx512, Avx2, Ssse3, ArmSha3, Neon, Simd128, Portable],
    ..WORD_ARITHMETIC
};

const AES_GCM: Family = Family {
    backends: &[
        Avx512, Vaes, AesNiAvx2, AesNi, Ssse3, ArmAes, Neon, Simd128, Portable,
    ],
    // The cipher's key and the hash key.
    keys: 2,
    max_size: (1152 + 512) / 2,
    carryless: true,
    neon_on_arm32: false,
};

const CAMELLIA_GCM: Family = Family {
    max_size: (3072 + 512) / 2,
    ..AES_GCM
};

const AES_GCM_SIV: Family = Family {
    backends: AES_GCM.backends,
    carryless: true,
    ..AES_ROUND
};

/// The cipher's key, and a table of offsets.
const fn with_offsets(family: Family) -> Family {
    Family {
        max_size: family.max_size + 512,
        ..family
    }
}

const fn two_keys(family: Family) -> Family {
    Family { keys: 2, ..family }
}

/// Every public cipher type, with the name that its vectors go by.
#[rustfmt::skip]
pub static ALGORITHMS: &[Algorithm] = &[
    Algorithm::of::<Block<Aes128>>("aes128", aes::encrypt, AES_ROUND),
    Algorithm::of::<Block<Aes192>>("aes192", aes::encrypt, AES_ROUND),
    Algorithm::of::<Block<Aes256>>("aes256", aes::encrypt, AES_ROUND),
    Algorithm::of::<EncryptOnly<Aes128Enc>>("aes128", aes::encrypt, AES_ROUND),
    Algorithm::of::<EncryptOnly<Aes192Enc>>("aes192", aes::encrypt, AES_ROUND),
    Algorithm::of::<EncryptOnly<Aes256Enc>>("aes256", aes::encrypt, AES_ROUND),
    Algorithm::of::<DecryptOnly<Aes128Dec>>("aes128-dec", aes::decrypt, AES_ROUND),
    Algorithm::of::<DecryptOnly<Aes192Dec>>("aes192-dec", aes::decrypt, AES_ROUND),
    Algorithm::of::<DecryptOnly<Aes256Dec>>("aes256-dec", aes::decrypt, AES_ROUND),
    Algorithm::of::<Block<Camellia128>>("camellia128", camellia::encrypt, AES_SBOX),
    Algorithm::of::<Block<Camellia192>>("camellia192", camellia::encrypt, AES_SBOX),
    Algorithm::of::<Block<Camellia256>>("camellia256", camellia::encrypt, AES_SBOX),
    Algorithm::of::<Tweakable<DeoxysBc256>>("deoxys-bc-256", deoxys::encrypt, AES_ROUND),
    Algorithm::of::<Tweakable<DeoxysBc384>>("deoxys-bc-384", deoxys::encrypt, AES_ROUND),
    Algorithm::of::<Authenticated<DeoxysI128>>("deoxys-i-128", deoxys::seal_i, AES_ROUND),
    Algorithm::of::<Authenticated<DeoxysI256>>("deoxys-i-256", deoxys::seal_i, AES_ROUND),
    Algorithm::of::<Authenticated<DeoxysII128>>("deoxys-ii-128", deoxys::seal_ii, AES_ROUND),
    Algorithm::of::<Authenticated<DeoxysII256>>("deoxys-ii-256", deoxys::seal_ii, AES_ROUND),
    Algorithm::of::<Authenticated<Colm0Unlimited>>("colm0", colm::seal::<0>, AES_ROUND),
    Algorithm::of::<Authenticated<Colm<120>>>("colm120", colm::seal::<120>, AES_ROUND),
    Algorithm::of::<Authenticated<Colm127>>("colm127", colm::seal::<127>, AES_ROUND),
    Algorithm::of::<Block<Gift64>>("gift64", gift::encrypt_64, BYTE_SHUFFLE),
    Algorithm::of::<Block<Gift128>>("gift128", gift::encrypt_128, BYTE_SHUFFLE),
    Algorithm::of::<Block<GiftB128>>("giftb128", gift::encrypt_b128, BYTE_SHUFFLE),
    Algorithm::of::<Tagging<LightMacAes128>>("lightmac-aes128-s64", lightmac::tag_aes::<8>, two_keys(AES_ROUND)),
    Algorithm::of::<Tagging<LightMacAes128S32>>("lightmac-aes128-s32", lightmac::tag_aes::<4>, two_keys(AES_ROUND)),
    Algorithm::of::<Tagging<LightMacGift128>>("lightmac-gift128-s64", lightmac::tag_gift::<8>, two_keys(BYTE_SHUFFLE)),
    Algorithm::of::<Authenticated<SundaeGift0>>("sundae-gift-0", sundae::seal_gift, BYTE_SHUFFLE),
    Algorithm::of::<Authenticated<SundaeGift64>>("sundae-gift-64", sundae::seal_gift, BYTE_SHUFFLE),
    Algorithm::of::<Authenticated<SundaeGift96>>("sundae-gift-96", sundae::seal_gift, BYTE_SHUFFLE),
    Algorithm::of::<Authenticated<SundaeGift128>>("sundae-gift-128", sundae::seal_gift, BYTE_SHUFFLE),
    Algorithm::of::<Authenticated<SundaeAes0>>("sundae-aes-0", sundae::seal_aes, AES_ROUND),
    Algorithm::of::<Authenticated<SundaeAes96>>("sundae-aes-96", sundae::seal_aes, AES_ROUND),
    Algorithm::of::<Block<Skinny64_64>>("skinny64-64", skinny::encrypt_64, BYTE_SHUFFLE),
    Algorithm::of::<Block<Skinny64_128>>("skinny64-128", skinny::encrypt_64, BYTE_SHUFFLE),
    Algorithm::of::<Block<Skinny64_192>>("skinny64-192", skinny::encrypt_64, BYTE_SHUFFLE),
    Algorithm::of::<Block<Skinny128_128>>("skinny128-128", skinny::encrypt_128, BYTE_SHUFFLE),
    Algorithm::of::<Block<Skinny128_256>>("skinny128-256", skinny::encrypt_128, BYTE_SHUFFLE),
    Algorithm::of::<Block<Skinny128_384>>("skinny128-384", skinny::encrypt_128, BYTE_SHUFFLE),
    Algorithm::of::<Block<Skinny128_384Plus>>("skinny128-384plus", skinny::encrypt_plus, BYTE_SHUFFLE),
    Algorithm::of::<ManyTweaks<TweakSkinny128_256>>("skinny128-256-tweak", skinny::encrypt_tweaked, BYTE_SHUFFLE),
    Algorithm::of::<ManyTweaks<TweakSkinny128_384>>("skinny128-384-tweak", skinny::encrypt_tweaked, BYTE_SHUFFLE),
    Algorithm::of::<Authenticated<DeoxysIISkinny>>("deoxys-ii-skinny", deoxys::seal_ii_skinny, BYTE_SHUFFLE),
    Algorithm::of::<Authenticated<Morus640_128>>("morus640-128", morus::seal_640, WORD_ROTATION),
    Algorithm::of::<Authenticated<Morus1280_128>>("morus1280-128", morus::seal_1280, WORD_ROTATION),
    Algorithm::of::<Authenticated<Morus1280_256>>("morus1280-256", morus::seal_1280, WORD_ROTATION),
    Algorithm::of::<Authenticated<ChaCha20Poly1305>>("chacha20-poly1305", chacha20poly1305::seal, WORD_ARITHMETIC),
    Algorithm::of::<Authenticated<XChaCha20Poly1305>>("xchacha20-poly1305", chacha20poly1305::seal, WORD_ARITHMETIC),
    Algorithm::of::<Authenticated<Aes128Gcm>>("aes128-gcm", gcm::seal_aes::<16>, AES_GCM),
    Algorithm::of::<Authenticated<Aes192Gcm>>("aes192-gcm", gcm::seal_aes::<16>, AES_GCM),
    Algorithm::of::<Authenticated<Aes256Gcm>>("aes256-gcm", gcm::seal_aes::<16>, AES_GCM),
    // With such a nonce the counter is secret.
    Algorithm::of::<Authenticated<Gcm<Aes192, U16, U13>>>("aes192-gcm-16-13", gcm::seal_aes::<13>, AES_GCM),
    Algorithm::of::<Authenticated<Camellia128Gcm>>("camellia128-gcm", gcm::seal_camellia::<16>, CAMELLIA_GCM),
    Algorithm::of::<Authenticated<Camellia256Gcm>>("camellia256-gcm", gcm::seal_camellia::<16>, CAMELLIA_GCM),
    Algorithm::of::<Authenticated<Aes128GcmSiv>>("aes128-gcm-siv", gcm_siv::seal, AES_GCM_SIV),
    Algorithm::of::<Authenticated<Aes256GcmSiv>>("aes256-gcm-siv", gcm_siv::seal, AES_GCM_SIV),
    Algorithm::of::<Authenticated<Aes128Ocb>>("aes128-ocb", ocb::seal_aes::<16>, with_offsets(AES_ROUND)),
    Algorithm::of::<Authenticated<Aes256Ocb>>("aes256-ocb", ocb::seal_aes::<16>, with_offsets(AES_ROUND)),
    Algorithm::of::<Authenticated<Camellia128Ocb>>("camellia128-ocb", ocb::seal_camellia::<16>, with_offsets(AES_SBOX)),
    Algorithm::of::<Authenticated<Camellia256Ocb>>("camellia256-ocb", ocb::seal_camellia::<16>, with_offsets(AES_SBOX)),
    Algorithm::of::<Disk<Aes128Xts>>("aes128-xts", xts::encrypt_aes, two_keys(AES_ROUND)),
    Algorithm::of::<Disk<Aes256Xts>>("aes256-xts", xts::encrypt_aes, two_keys(AES_ROUND)),
    Algorithm::of::<Disk<Camellia128Xts>>("camellia128-xts", xts::encrypt_camellia, two_keys(AES_SBOX)),
    Algorithm::of::<Disk<Camellia256Xts>>("camellia256-xts", xts::encrypt_camellia, two_keys(AES_SBOX)),
];

/// `Colm0` is `Colm0Unlimited` behind a check of the length. The generic checks go past its limit,
/// so it has tests of its own.
pub static COLM0: Algorithm =
    Algorithm::of::<Authenticated<Colm0>>("colm0", colm::seal::<0>, AES_ROUND);

/// Those that interleave the messages of a batch. Every other AEAD takes them one by one.
pub static BATCHED: &[Batched] = &[
    Batched::of::<DeoxysII128>("deoxys-ii-128"),
    Batched::of::<DeoxysII256>("deoxys-ii-256"),
    Batched::of::<SundaeGift0>("sundae-gift-0"),
    Batched::of::<SundaeGift64>("sundae-gift-64"),
    Batched::of::<SundaeGift96>("sundae-gift-96"),
    Batched::of::<SundaeGift128>("sundae-gift-128"),
    Batched::of::<SundaeAes0>("sundae-aes-0"),
    Batched::of::<SundaeAes96>("sundae-aes-96"),
];

/// The stream ciphers, each under the name of the algorithm whose keys and backends it shares.
#[rustfmt::skip]
pub static COUNTER_MODES: &[CounterMode] = &[
    CounterMode::of::<Aes128Ctr>("aes128", ctr::keystream_aes),
    CounterMode::of::<Aes192Ctr>("aes192", ctr::keystream_aes),
    CounterMode::of::<Aes256Ctr>("aes256", ctr::keystream_aes),
    CounterMode::of::<Camellia128Ctr>("camellia128", ctr::keystream_camellia),
    CounterMode::of::<Camellia192Ctr>("camellia192", ctr::keystream_camellia),
    CounterMode::of::<Camellia256Ctr>("camellia256", ctr::keystream_camellia),
    CounterMode::chacha::<ChaCha20>("chacha20-poly1305", 12, |key, nonce, backend| {
        Box::new(ChaCha20::with_backend(array(key), array(nonce), backend).unwrap())
    }),
    CounterMode::chacha::<XChaCha20>("xchacha20-poly1305", 24, |key, nonce, backend| {
        Box::new(XChaCha20::with_backend(array(key), array(nonce), backend).unwrap())
    }),
];
