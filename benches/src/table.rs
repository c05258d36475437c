//! Everything that is measured. An algorithm or a peer joins all the benchmarks with a line here.

use crate::{Subject, operations::Table};

/// The name of the `aes` crate, and of the crates built on it, in this build.
#[allow(unexpected_cfgs, reason = "the cfg belongs to the `aes` crate")]
const RUSTCRYPTO: &str = if cfg!(aes_backend = "soft") {
    "rustcrypto-soft"
} else {
    "rustcrypto"
};

/// Every operation of every algorithm, on each backend that this CPU has and in each peer.
#[rustfmt::skip]
pub fn subjects() -> Vec<Subject> {
    let mut table = Table::default();

    table.ours::<bitlane::aes::Aes128>("aes-128").encrypt().decrypt().modes().more_modes().counter_mode::<bitlane::aes::Aes128Ctr>();
    table.ours::<bitlane::aes::Aes192>("aes-192").encrypt().decrypt().counter_mode::<bitlane::aes::Aes192Ctr>();
    table.ours::<bitlane::aes::Aes256>("aes-256").encrypt().decrypt().counter_mode::<bitlane::aes::Aes256Ctr>();
    table.ours::<bitlane::aes::Aes128Enc>("aes-128-enc").encrypt();
    table.ours::<bitlane::aes::Aes192Enc>("aes-192-enc").encrypt();
    table.ours::<bitlane::aes::Aes256Enc>("aes-256-enc").encrypt();
    table.ours::<bitlane::aes::Aes128Dec>("aes-128-dec").decrypt();
    table.ours::<bitlane::aes::Aes192Dec>("aes-192-dec").decrypt();
    table.ours::<bitlane::aes::Aes256Dec>("aes-256-dec").decrypt();
    table.ours::<bitlane::camellia::Camellia128>("camellia-128").encrypt().decrypt().modes().older_cipher().counter_mode::<bitlane::camellia::Camellia128Ctr>();
    table.ours::<bitlane::camellia::Camellia192>("camellia-192").encrypt().decrypt().counter_mode::<bitlane::camellia::Camellia192Ctr>();
    table.ours::<bitlane::camellia::Camellia256>("camellia-256").encrypt().decrypt().counter_mode::<bitlane::camellia::Camellia256Ctr>();
    table.ours::<bitlane::deoxys::DeoxysBc256>("deoxys-bc-256").tweakable();
    table.ours::<bitlane::deoxys::DeoxysBc384>("deoxys-bc-384").tweakable();
    table.ours::<bitlane::deoxys::DeoxysI128>("deoxys-i-128").aead();
    table.ours::<bitlane::deoxys::DeoxysI256>("deoxys-i-256").aead();
    table.ours::<bitlane::deoxys::DeoxysII128>("deoxys-ii-128").aead().older_aead().batches();
    table.ours::<bitlane::deoxys::DeoxysII256>("deoxys-ii-256").aead();
    table.ours::<bitlane::colm::hazmat::Colm0Unlimited>("colm0").aead().ad_and_seal();
    table.ours::<bitlane::colm::Colm<120>>("colm120").aead();
    table.ours::<bitlane::colm::Colm127>("colm127").aead().older_aead();
    table.ours::<bitlane::gift::Gift64>("gift-64").encrypt().decrypt();
    table.ours::<bitlane::gift::Gift128>("gift-128").encrypt().decrypt();
    table.ours::<bitlane::gift::GiftB128>("giftb-128").encrypt().decrypt();
    table.ours::<bitlane::lightmac::LightMacAes128>("lightmac-aes-128").mac();
    table.ours::<bitlane::lightmac::LightMacAes128S32>("lightmac-aes-128-s32").mac();
    table.ours::<bitlane::lightmac::LightMacGift128>("lightmac-gift-128").mac();
    table.ours::<bitlane::sundae::SundaeGift0>("sundae-gift-0").aead();
    table.ours::<bitlane::sundae::SundaeGift64>("sundae-gift-64").aead();
    table.ours::<bitlane::sundae::SundaeGift96>("sundae-gift-96").aead().batches();
    table.ours::<bitlane::sundae::SundaeGift128>("sundae-gift-128").aead();
    table.ours::<bitlane::sundae::SundaeAes0>("sundae-aes-0").aead();
    table.ours::<bitlane::sundae::SundaeAes96>("sundae-aes-96").aead().older_aead().batches().batches_with_ad();
    table.ours::<bitlane::skinny::Skinny64_64>("skinny-64-64").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny64_128>("skinny-64-128").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny64_192>("skinny-64-192").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny128_128>("skinny-128-128").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny128_256>("skinny-128-256").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny128_384>("skinny-128-384").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny128_384Plus>("skinny-128-384plus").encrypt().decrypt();
    table.ours::<bitlane::skinny::TweakSkinny128_256>("skinny-128-256-tweak").tweakable().tweak_blocks();
    table.ours::<bitlane::skinny::TweakSkinny128_384>("skinny-128-384-tweak").tweakable().tweak_blocks();
    table.ours::<bitlane::deoxys::DeoxysIISkinny>("deoxys-ii-skinny").aead();
    table.ours::<bitlane::morus::Morus640_128>("morus-640-128").aead();
    table.ours::<bitlane::morus::Morus1280_128>("morus-1280-128").aead();
    table.ours::<bitlane::morus::Morus1280_256>("morus-1280-256").aead();
    table.ours::<bitlane::chacha20poly1305::ChaCha20Poly1305>("chacha20-poly1305").aead().chacha20();
    table.ours::<bitlane::chacha20poly1305::XChaCha20Poly1305>("xchacha20-poly1305").aead();
    table.ours::<bitlane::gcm::Aes128Gcm>("aes-128-gcm").aead();
    table.ours::<bitlane::gcm::Aes192Gcm>("aes-192-gcm").aead();
    table.ours::<bitlane::gcm::Aes256Gcm>("aes-256-gcm").aead();
    table.ours::<bitlane::gcm::Camellia128Gcm>("camellia-128-gcm").aead();
    table.ours::<bitlane::gcm::Camellia256Gcm>("camellia-256-gcm").aead();
    table.ours::<bitlane::gcm_siv::Aes128GcmSiv>("aes-128-gcm-siv").aead();
    table.ours::<bitlane::gcm_siv::Aes256GcmSiv>("aes-256-gcm-siv").aead();
    table.ours::<bitlane::ocb::Aes128Ocb>("aes-128-ocb").aead();
    table.ours::<bitlane::ocb::Aes256Ocb>("aes-256-ocb").aead();
    table.ours::<bitlane::ocb::Camellia128Ocb>("camellia-128-ocb").aead();
    table.ours::<bitlane::ocb::Camellia256Ocb>("camellia-256-ocb").aead();
    table.ours::<bitlane::xts::Aes128Xts>("aes-128-xts").sectors();
    table.ours::<bitlane::xts::Aes256Xts>("aes-256-xts").sectors();
    table.ours::<bitlane::xts::Camellia128Xts>("camellia-128-xts").sectors();
    table.ours::<bitlane::xts::Camellia256Xts>("camellia-256-xts").sectors();

    table.peer::<aes::Aes128>("aes-128", RUSTCRYPTO).encrypt().decrypt().modes().more_modes();
    table.peer::<aes::Aes192>("aes-192", RUSTCRYPTO).encrypt().decrypt();
    table.peer::<aes::Aes256>("aes-256", RUSTCRYPTO).encrypt().decrypt();
    table.peer::<aes::Aes128Enc>("aes-128-enc", RUSTCRYPTO).encrypt();
    table.peer::<aes::Aes128Dec>("aes-128-dec", RUSTCRYPTO).decrypt();
    table.peer::<deoxys::DeoxysI128>("deoxys-i-128", RUSTCRYPTO).aead();
    table.peer::<deoxys::DeoxysI256>("deoxys-i-256", RUSTCRYPTO).aead();
    table.peer::<deoxys::DeoxysII128>("deoxys-ii-128", RUSTCRYPTO).aead();
    table.peer::<deoxys::DeoxysII256>("deoxys-ii-256", RUSTCRYPTO).aead();
    table.peer::<aes_gcm::Aes128Gcm>("aes-128-gcm", RUSTCRYPTO).aead();
    table.peer::<aes_gcm::Aes256Gcm>("aes-256-gcm", RUSTCRYPTO).aead();
    table.peer::<aes_gcm_siv::Aes128GcmSiv>("aes-128-gcm-siv", RUSTCRYPTO).aead();
    table.peer::<aes_gcm_siv::Aes256GcmSiv>("aes-256-gcm-siv", RUSTCRYPTO).aead();
    table.peer::<ocb3::Ocb3<aes::Aes128>>("aes-128-ocb", RUSTCRYPTO).aead();
    table.peer::<gift_cipher::Gift128>("gift-128", "gift-cipher").encrypt().decrypt();
    table.peer::<chacha20poly1305::ChaCha20Poly1305>("chacha20-poly1305", RUSTCRYPTO).aead();
    table.peer::<chacha20poly1305::XChaCha20Poly1305>("xchacha20-poly1305", RUSTCRYPTO).aead();
    table.peer::<crate::peers::morus::Morus1280_128>("morus-1280-128", "morus-crate").aead();
    table.peer::<camellia::Camellia128>("camellia-128", "camellia-crate").encrypt().decrypt().modes();
    table.peer::<camellia::Camellia256>("camellia-256", "camellia-crate").encrypt().decrypt();
    #[cfg(feature = "ring")]
    {
        use crate::peers::ring::*;
        table.peer::<Aes128Gcm>("aes-128-gcm", "ring").aead();
        table.peer::<Aes256Gcm>("aes-256-gcm", "ring").aead();
        table.peer::<ChaCha20Poly1305>("chacha20-poly1305", "ring").aead();
    }
    #[cfg(feature = "libgcrypt")]
    {
        use crate::peers::{Cipher::*, libgcrypt::*};
        table.cipher_in_c::<Plain>("aes-128", Aes, 16);
        table.cipher_in_c::<Plain>("camellia-128", Camellia, 16);
        table.cipher_in_c::<Plain>("camellia-256", Camellia, 32);
        table.sectors_in_c::<Plain>("aes-128-xts", Aes, 32);
        table.sectors_in_c::<Plain>("aes-256-xts", Aes, 64);
        table.sectors_in_c::<Plain>("camellia-128-xts", Camellia, 32);
        table.peer::<Aes128Ocb>("aes-128-ocb", "libgcrypt").aead();
        table.peer::<Camellia128Ocb>("camellia-128-ocb", "libgcrypt").aead();
        table.peer::<Aes128Gcm>("aes-128-gcm", "libgcrypt").aead();
        table.peer::<Aes128GcmSiv>("aes-128-gcm-siv", "libgcrypt").aead();
        table.peer::<Camellia128Gcm>("camellia-128-gcm", "libgcrypt").aead();
        table.peer::<ChaCha20Poly1305>("chacha20-poly1305", "libgcrypt").aead();
    }
    #[cfg(feature = "openssl")]
    {
        use crate::peers::{Cipher::*, openssl::*};
        table.cipher_in_c::<Plain>("aes-128", Aes, 16);
        table.cipher_in_c::<Plain>("camellia-128", Camellia, 16);
        table.cipher_in_c::<Plain>("camellia-256", Camellia, 32);
        table.sectors_in_c::<Plain>("aes-128-xts", Aes, 32);
        table.sectors_in_c::<Plain>("aes-256-xts", Aes, 64);
        table.peer::<Aes128Ocb>("aes-128-ocb", "openssl").aead();
    }

    table.into_subjects()
}
